#include <cmath>
#include <set>

#include <fmt/core.h>

#include <pathlab/experiments/runner/graph_run.hpp>
#include <pathlab/experiments/runner/machine.hpp>
#include <pathlab/experiments/runner/progress.hpp>
#include <pathlab/experiments/runner/run_suite.hpp>
#include <pathlab/experiments/store/store.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

// The first graph of each of the first families: the report shows no more than that.
std::vector<bool> pictured_graphs(const std::vector<GraphRecord>& graphs) {
  constexpr std::size_t most = 12;
  std::set<std::pair<std::string, Columns>> families;
  std::vector<bool> pictured;
  for (const GraphRecord& graph : graphs) {
    Columns columns = graph.part ? Columns{} : graph.columns;
    columns.erase("graph.seed");
    pictured.push_back(families.size() < most && families.emplace(graph.graph, columns).second);
  }
  return pictured;
}

// `earlier_queries` counts those of the graphs before this one.
Work missing_work(const Store& store, const GraphRecord& graph, std::uint64_t earlier_queries,
                  const RunSettings& settings) {
  const std::size_t count = graph.query_count;
  Work work;
  // Entries that differ only in name share their rows, so only the first of them is run.
  std::set<std::string> keys;
  std::vector<std::size_t> distinct;
  std::vector<std::int64_t> first_sittings;
  std::vector<bool> mixed(count);
  work.wanted.resize(graph.configurations.size());
  for (std::size_t index = 0; index < graph.configurations.size(); ++index) {
    if (!keys.insert(graph.configurations[index].key).second) continue;
    distinct.push_back(index);
    const std::vector<std::int64_t> sittings =
        store.sittings_of(graph.configurations[index].key, count);
    if (index == 0) first_sittings = sittings;
    work.wanted[index].resize(count);
    for (std::size_t query = 0; query < count; ++query) {
      work.wanted[index][query] = sittings[query] == 0;
      if (sittings[query] != first_sittings[query]) mixed[query] = true;
    }
  }
  for (std::uint32_t query = 0; query < count; ++query) {
    const bool ours = settings.shard.owns(earlier_queries + query);
    const std::uint64_t rows_before = work.rows;
    for (const std::size_t index : distinct) {
      const bool wanted = ours && (work.wanted[index][query] || (settings.retime && mixed[query]));
      work.wanted[index][query] = wanted;
      work.rows += wanted ? 1 : 0;
    }
    if (work.rows > rows_before) work.queries.push_back(query);
  }
  for (std::vector<bool>& wanted : work.wanted) {
    if (std::find(wanted.begin(), wanted.end(), true) == wanted.end()) wanted.clear();
  }
  return work;
}

// Scenario files list each query's length. Boost decides what is optimal, but the user should know.
class ListedLengths {
 public:
  explicit ListedLengths(const Instance& instance) : instance_(instance) {}

  void compare(const QueryRow& row) {
    const SourceQuery& query = instance_.source().queries[row.query];
    if (!query.listed_cost || !instance_.is_valid(query.ends)) return;
    ++compared_;
    // An unreachable pair is listed with length 0.
    const double optimum =
        static_cast<double>(row.optimal_cost.value_or(0)) / static_cast<double>(instance_.unit());
    if (std::abs(optimum - *query.listed_cost) <= query.listed_tolerance || differing_++ > 0)
      return;
    example_ = fmt::format(
        "query {} lists {}, and the optimum is {}", row.query, *query.listed_cost,
        row.optimal_cost ? format_cost(*row.optimal_cost, instance_.unit()) : "no path");
  }

  void report(const GraphRecord& graph, Progress& progress) const {
    if (differing_ > 0) {
      progress.note(fmt::format("{}: {} of {} listed lengths differ from Boost's optimum ({})",
                                graph.graph_id, differing_, compared_, example_));
    } else if (compared_ > 0 && !graph.part) {
      progress.note(fmt::format("{}: all {} listed lengths match", graph.graph_id, compared_));
    }
  }

 private:
  const Instance& instance_;
  std::uint64_t compared_ = 0;
  std::uint64_t differing_ = 0;
  std::string example_;
};

// Each remark once, however many graphs it holds on.
void announce_weak_promises(const ConfiguredGraph& graph, std::set<std::string>& said,
                            Progress& progress) {
  for (const Configuration& configuration : graph.configurations) {
    if (configuration.algorithm.promise.remark.empty()) continue;
    const std::string text =
        fmt::format("{}: {}", configuration.entry->id, configuration.promise_text());
    if (said.insert(text).second) progress.note(text);
  }
}

}  // namespace

std::vector<std::string> run_suite(const Suite& suite, Survey& survey,
                                   const RunSettings& settings) {
  const std::vector<GraphRecord>& graphs = survey.record().graphs;
  Sitting sitting = new_sitting();
  sitting.jobs = settings.jobs;
  sitting.shard = settings.shard.index;
  sitting.shard_count = settings.shard.count;
  Store store(settings.folder, settings.fresh);
  store.begin(survey.record(), sitting);

  std::vector<std::uint64_t> earlier_queries{0};
  std::uint64_t missing_rows = 0;
  for (const GraphRecord& graph : graphs) {
    missing_rows += missing_work(store, graph, earlier_queries.back(), settings).rows;
    earlier_queries.push_back(earlier_queries.back() + graph.query_count);
  }
  Progress progress(missing_rows);
  if (missing_rows == 0) {
    progress.note("every row is stored already; --fresh would run them again");
  } else if (store.has_rows_from_other_builds()) {
    progress.note(
        "the folder has rows from another build of the program; they stay stored, but are not "
        "used");
  }

  std::vector<std::string> too_large;
  std::set<std::string> said;
  const std::vector<bool> pictured = pictured_graphs(graphs);
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    const GraphRecord& record = graphs[index];
    if (record.configurations.empty()) too_large.push_back(record.graph_id);
    const Work work = missing_work(store, record, earlier_queries[index], settings);
    if (work.rows == 0) continue;
    try {
      const ConfiguredGraph& graph = survey.load(index);
      announce_weak_promises(graph, said, progress);
      progress.begin(record.graph_id);
      ListedLengths listed(*graph.instance);
      run_graph(graph, record, work, {suite.repetitions, settings.jobs, pictured[index]},
                [&](const Block& block) {
                  store.commit(block);
                  for (const QueryRow& row : block.queries) listed.compare(row);
                  for (const Block::Runs& runs : block.runs) progress.advance(runs.rows.size());
                });
      listed.report(record, progress);
    } catch (const std::bad_alloc&) {
      too_large.push_back(record.graph_id);
    }
  }
  survey.unload();
  return too_large;
}

}  // namespace pathlab::detail
