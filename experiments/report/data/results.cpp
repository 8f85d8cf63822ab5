#include <numeric>

#include <pathlab/experiments/report/data/results.hpp>
#include <pathlab/experiments/store/runs_csv.hpp>
#include <pathlab/experiments/store/shard.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t wrong_rows_shown = 20;
constexpr std::size_t pictured_families = 12;

}  // namespace

std::uint64_t Tally::verified() const {
  return (*this)[Status::optimal] + (*this)[Status::suboptimal] + (*this)[Status::unreachable];
}

std::uint64_t Tally::planned() const {
  return std::accumulate(by_status.begin(), by_status.end(), missing);
}

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t status = 0; status < by_status.size(); ++status) {
    by_status[status] += other.by_status[status];
  }
  missing += other.missing;
  return *this;
}

Results::Results(const StoreReader& store, const std::filesystem::path& runs_csv)
    : suite(store.suite()), series(suite), columns_(all_metrics().size()) {
  std::optional<RunsCsv> csv;
  if (!runs_csv.empty()) csv.emplace(runs_csv, suite);
  std::map<std::int64_t, bool> timed_at;
  for (const StoredSitting& sitting : store.sittings()) {
    if (sitting.suite_key == suite.key) shard_count = sitting.shard_count;
  }

  const GraphRecord* graph = suite.graphs.data();
  std::uint64_t earlier_queries = 0;
  for (const Series& one : series.all()) {
    for (; graph != one.graph; ++graph) earlier_queries += graph->query_count;
    first_rows_.push_back(total.planned());
    Tally& tally = tallies.emplace_back();
    const auto skip_to = [&](std::uint64_t query) {
      for (; tally.planned() < query; ++tally.missing) {
        append(nullptr);
        unfinished_shards.insert(Shard::owner(earlier_queries + tally.planned(), shard_count));
      }
    };
    RowInContext context;
    context.graph = one.graph;
    context.configuration = one.configuration;
    context.footprint = store.footprint(*one.configuration);
    if (csv) csv->start(*one.graph, *one.configuration);
    store.for_each_row(*one.configuration, [&](const StoredRow& row) {
      if (row.run.query >= one.graph->query_count) return;
      skip_to(row.run.query);
      static_cast<StoredRow&>(context) = row;
      append(&context);
      if (csv) csv->add(row);
      ++tally.by_status[static_cast<int>(row.run.status)];
      timed_at[row.sitting] |= !row.run.samples_ns.empty();
      if (row.run.status == Status::wrong && first_wrong_rows.size() < wrong_rows_shown) {
        first_wrong_rows.push_back({&one, row.query, row.run.fault});
      }
    });
    skip_to(one.graph->query_count);
    total += tally;
  }
  if (csv) csv->finish();

  for (const StoredSitting& sitting : store.sittings()) {
    if (sitting.suite_key != suite.key && !timed_at.contains(sitting.id)) continue;
    sittings.push_back(sitting);
    if (timed_at[sitting.id]) most_jobs = std::max(most_jobs, sitting.jobs);
  }
  read_pictures(store);
}

void Results::append(const RowInContext* row) {
  auto file = columns_.begin();
  for (const Metric& measure : all_metrics()) {
    file++->append(row != nullptr ? measure.of(*row) : no_value);
  }
}

void Results::read_pictures(const StoreReader& store) {
  std::map<std::string, const GraphRecord*> pictured;  // one graph of each family
  for (const Series& one : series.all()) {
    const auto chosen = pictured.find(one.family);
    if (chosen != pictured.end() ? chosen->second != one.graph
                                 : pictured.size() == pictured_families) {
      continue;
    }
    if (std::optional<Picture> picture = store.picture(*one.configuration)) {
      pictured[one.family] = one.graph;
      pictures.push_back({&one, std::move(*picture)});
    }
  }
}

std::uint64_t Results::missing_rows() const { return total.missing + series.unloaded_graphs(); }

Column Results::column(const Series& one, const Metric& measure) const {
  return {columns_[&measure - all_metrics().data()], first_rows_[one.position],
          one.graph->query_count};
}

}  // namespace pathlab::detail
