#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/report/tables/summary.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

std::string verification(const Tally& total) {
  std::vector<std::string> counts;
  for (const Status status : all_statuses) {
    if (total[status] == 0) continue;
    counts.push_back(fmt::format("{} {}", with_decimals(total[status], 0), status_name(status)));
  }
  if (counts.empty()) return "There are no answers yet.";
  const std::string verdict =
      total[Status::wrong] != 0
          ? counted(total[Status::wrong], "answer is WRONG", "answers are WRONG")
          : counted(total.verified(), "answer") + " verified against Boost.Graph, none wrong";
  return fmt::format("{} ({}).", verdict, fmt::join(counts, ", "));
}

}  // namespace

std::string what_is_missing(const Results& results) {
  std::vector<std::string> unloaded;
  for (const GraphRecord& graph : results.suite.graphs) {
    if (graph.configurations.empty()) unloaded.push_back(graph.graph_id);
  }
  if (!unloaded.empty())
    return fmt::format("There was not enough memory for {}.", fmt::join(unloaded, ", "));
  if (results.shard_count == 1) return "Run the suite again to finish it.";
  const std::set<int>& shards = results.unfinished_shards;
  std::vector<std::string> ranges;
  for (auto next = shards.begin(); next != shards.end();) {
    const int first = *next;
    int last = first;
    while (shards.contains(last + 1)) ++last;
    if (last - first < 3) last = first;
    ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    next = shards.upper_bound(last);
  }
  return fmt::format("Missing {} {} (of {}, counted from 0), in whole or in part.",
                     shards.size() == 1 ? "shard:" : "shards:", fmt::join(ranges, ", "),
                     results.shard_count);
}

std::vector<std::string> verdict_lines(const Results& results) {
  std::vector<std::string> lines{verification(results.total)};
  for (const auto& [series, query, fault] : results.first_wrong_rows) {
    lines.push_back(fmt::format("wrong: {} on {}, query {} from {} to {}: {}",
                                series->configuration->algorithm_id, series->graph->graph_id,
                                query.query, query.source, query.target, fault));
  }
  if (results.total[Status::wrong] > results.first_wrong_rows.size()) {
    lines.emplace_back("runs.csv has the other wrong rows.");
  }
  if (results.missing_rows() != 0) {
    const std::string count = results.total.missing == 0
                                  ? "rows are"
                                  : with_decimals(results.total.missing, 0) + " of " +
                                        counted(results.total.planned(), "row is", "rows are");
    lines.push_back(fmt::format("Incomplete: {} missing, so expectations are not judged. {}", count,
                                what_is_missing(results)));
  }
  if (results.most_jobs > 1) {
    lines.push_back(fmt::format(
        "Times were taken under parallel load (--jobs {}); publish times from --jobs 1.",
        results.most_jobs));
  }
  return lines;
}

}  // namespace pathlab::detail
