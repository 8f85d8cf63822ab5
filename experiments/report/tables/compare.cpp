#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/tables/compare.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t changes_listed = 10;
constexpr const char* counters[] = {"path_edges", "expanded",  "necessary", "lower_bound",
                                    "reexpanded", "generated", "peak_open", "memory_bytes"};

struct Changes {
  std::uint64_t rows = 0;
  std::uint64_t statuses = 0;
  std::uint64_t costs = 0;
  std::uint64_t counts = 0;
  Sample expanded;
  Sample time;
};

// "weight 1 -> 2" for each name whose value differs.
std::vector<std::string> differences(const Columns& before, const Columns& after) {
  Columns names = before;
  names.insert(after.begin(), after.end());
  std::vector<std::string> texts;
  for (const auto& entry : names) {
    const auto value = [&](const Columns& side) {
      return side.contains(entry.first) ? side.at(entry.first) : "none";
    };
    if (value(before) == value(after)) continue;
    texts.push_back(fmt::format("{} {} -> {}", entry.first, value(before), value(after)));
  }
  return texts;
}

std::set<std::string> input_checksums(const GraphRecord& graph) {
  std::set<std::string> checksums;
  for (const auto& input : graph.inputs) checksums.insert(input.second);
  return checksums;
}

class Comparer {
 public:
  Comparer(const Results& before, const Results& after) : before_(before), after_(after) {
    for (const Series& one : before.series.all()) {
      by_id_[{one.graph->graph_id, one.configuration->algorithm_id}] = &one;
      by_options_[options_of(one)] = &one;
    }
  }

  Table run() {
    Table table{.title = "From the first run to the second", .label_columns = 2};
    table.headings = {{"graph"},
                      {"algorithm"},
                      {"rows"},
                      {"status", "changed"},
                      {"cost", "changed"},
                      {"counts", "changed"},
                      {"ratio", "expanded"},
                      {"ratio", "time"},
                      {"95% CI", "time"}};
    for (const Comparison& cells : split(after_.series, {}, {"family", "algorithm_id"})) {
      for (const TableCell& cell : cells) {
        const Changes changes = changes_in(cell);
        if (changes.rows == 0) continue;
        const auto [low, high] = bootstrap_interval(changes.time, {}, after_.suite.seed);
        table.rows.push_back(
            {{cell.labels.at("family")},
             {cell.title()},
             {with_decimals(changes.rows, 0)},
             {with_decimals(changes.statuses, 0)},
             {with_decimals(changes.costs, 0)},
             {with_decimals(changes.counts, 0)},
             {with_decimals(Statistic{}.of(changes.expanded), 3)},
             {with_decimals(Statistic{}.of(changes.time), 3)},
             {std::isnan(low) ? "" : with_decimals(low, 3) + "–" + with_decimals(high, 3)}});
        compared_ += changes.rows;
        changed_ |= changes.statuses + changes.costs + changes.counts != 0;
      }
    }
    if (compared_ == 0)
      throw InputError("these results have no graph, algorithm and query in common");
    table.notes = notes();
    return table;
  }

 private:
  static std::pair<NamedOptions, NamedOptions> options_of(const Series& one) {
    return {{one.graph->graph, one.graph->columns},
            {one.configuration->algorithm, one.configuration->columns}};
  }

  // An id changes when its entry gains a sweep, so equal names and options match as well.
  const Series* earlier_of(const Series& one) const {
    const auto by_id = by_id_.find({one.graph->graph_id, one.configuration->algorithm_id});
    if (by_id != by_id_.end()) return by_id->second;
    const auto by_options = by_options_.find(options_of(one));
    return by_options == by_options_.end() ? nullptr : by_options->second;
  }

  Changes changes_in(const TableCell& cell) {
    Changes changes;
    for (std::uint32_t graph = 0; graph < cell.series.size(); ++graph) {
      const Series& later = *cell.series[graph];
      const Series* earlier = earlier_of(later);
      if (earlier == nullptr) continue;
      add_changes(*earlier, later, cell.series.size() > 1 ? std::optional(graph) : std::nullopt,
                  changes);
      for (const std::string& text : differences(earlier->graph->columns, later.graph->columns)) {
        causes_.insert(later.graph->graph + ": " + text);
      }
      for (const std::string& text :
           differences(earlier->configuration->columns, later.configuration->columns)) {
        causes_.insert(later.configuration->algorithm_id + ": " + text);
      }
      if (input_checksums(*earlier->graph) != input_checksums(*later.graph)) {
        causes_.insert(later.graph->graph + ": its input files");
      }
    }
    return changes;
  }

  void add_changes(const Series& earlier, const Series& later, std::optional<std::uint32_t> graph,
                   Changes& changes) {
    const std::size_t size = std::min(earlier.graph->query_count, later.graph->query_count);
    std::vector<bool> shared(size, true);
    const auto for_each_pair = [&](const char* name, const auto& visit) {
      const Column old_values = before_.column(earlier, metric(name));
      const Column new_values = after_.column(later, metric(name));
      for (std::uint32_t query = 0; query < size; ++query) {
        if (shared[query]) visit(query, old_values[query], new_values[query]);
      }
    };
    const auto differ = [](double first, double second) {
      return first != second && !(std::isnan(first) && std::isnan(second));
    };
    for_each_pair("endpoints", [&](auto query, double first, double second) {
      shared[query] = first == second;
    });
    changes.rows += std::ranges::count(shared, true);

    std::vector<bool> finished(size);
    for_each_pair("status", [&](auto query, double first, double second) {
      finished[query] = Selection().takes_status(first) && Selection().takes_status(second);
      if (first == second) return;
      ++changes.statuses;
      list(later, query, "status", status_name(all_statuses[static_cast<int>(first)]),
           status_name(all_statuses[static_cast<int>(second)]));
    });
    for_each_pair("cost", [&](auto query, double first, double second) {
      if (!differ(first, second)) return;
      ++changes.costs;
      list(later, query, "cost", record_number(first), record_number(second));
    });
    std::vector<bool> recounted(size);
    for (const char* name : counters) {
      for_each_pair(name, [&](auto query, double first, double second) {
        if (!differ(first, second)) return;
        recounted[query] = true;
        changed_counters_.insert(name);
      });
    }
    changes.counts += std::ranges::count(recounted, true);
    for (const auto& paired :
         {std::pair{"expanded", &changes.expanded}, {"time_ns", &changes.time}}) {
      for_each_pair(paired.first, [&](auto query, double first, double second) {
        if (!finished[query] || std::isnan(first) || std::isnan(second)) return;
        paired.second->values.push_back(second);
        paired.second->partners.push_back(first);
        paired.second->units.push_back(graph.value_or(query));
      });
    }
  }

  void list(const Series& one, std::uint32_t query, std::string_view what, std::string_view from,
            std::string_view to) {
    if (listed_.size() == changes_listed) return;
    listed_.push_back(fmt::format("{} on {}, query {}: {} {} -> {}", one.label("algorithm_id"),
                                  one.label("graph_id"), query, what, from.empty() ? "none" : from,
                                  to.empty() ? "none" : to));
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> notes{
        fmt::format("{} in {}.", changed_ ? "Results changed" : "No status, cost or count changed",
                    counted(compared_, "compared row"))};
    notes.insert(notes.end(), listed_.begin(), listed_.end());
    if (!changed_counters_.empty())
      notes.push_back(fmt::format("Counts that changed: {}.", fmt::join(changed_counters_, ", ")));
    for (const auto& [results, which] : {std::pair{&before_, "first"}, {&after_, "second"}}) {
      const std::uint64_t stored = results->total.planned() - results->total.missing;
      if (stored > compared_) {
        notes.push_back(fmt::format("{} only in the {} run: another graph, algorithm or query.",
                                    counted(stored - compared_, "row is", "rows are"), which));
      }
      if (results->most_jobs > 1)
        notes.push_back(fmt::format("The {} run was timed under parallel load.", which));
    }
    std::vector<std::string> causes(causes_.begin(), causes_.end());
    causes.resize(std::min(causes.size(), changes_listed));
    const StoredSitting& first = before_.sittings.back();
    const StoredSitting& second = after_.sittings.back();
    std::ranges::copy(differences(first.details, second.details), std::back_inserter(causes));
    if (first.build != second.build) causes.emplace_back("the build");
    for (const std::string& cause : causes) notes.push_back("Differs: " + cause);
    notes.emplace_back(
        "Ratios are the second mean over the first. Intervals cover the choice of queries, "
        "not the machine's drift between runs.");
    return notes;
  }

  const Results& before_;
  const Results& after_;
  std::map<std::pair<std::string, std::string>, const Series*> by_id_;
  std::map<std::pair<NamedOptions, NamedOptions>, const Series*> by_options_;
  std::uint64_t compared_ = 0;
  bool changed_ = false;
  std::vector<std::string> listed_;
  std::set<std::string> changed_counters_;
  std::set<std::string> causes_;
};

}  // namespace

Table compare_results(const std::filesystem::path& before, const std::filesystem::path& after) {
  const Results first{StoreReader(before)};
  const Results second{StoreReader(after)};
  return Comparer(first, second).run();
}

}  // namespace pathlab::detail
