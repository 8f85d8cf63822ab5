#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/page/headline.hpp>
#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

// "8 answers verified against Boost.Graph, none wrong". An unproven answer is never among them.
std::string what_was_verified(const Results& results) {
  const std::uint64_t by_list = results.verified_by_list;
  const std::uint64_t by_boost = results.total.count(is_verified) - by_list;
  const bool any_unproven = results.total[Status::unproven] != 0;
  if (by_boost + by_list == 0 && any_unproven) return "No answer could be verified";
  std::string text =
      fmt::format("{} verified against {}", counted(by_boost == 0 ? by_list : by_boost, "answer"),
                  by_boost == 0 && by_list != 0 ? "listed lengths" : "Boost.Graph");
  if (by_boost != 0 && by_list != 0) {
    text += fmt::format(" and {} against listed lengths", with_decimals(by_list, 0));
  }
  return text + (any_unproven ? ", none of them wrong" : ", none wrong");
}

std::string verification(const Results& results) {
  const Tally& total = results.total;
  std::vector<std::string> counts;
  for (const Status status : all_statuses) {
    if (total[status] == 0) continue;
    counts.push_back(fmt::format("{} {}", with_decimals(total[status], 0), status_name(status)));
  }
  if (counts.empty()) return "There are no answers yet.";
  std::vector<std::string> findings;
  if (total[Status::wrong] != 0) {
    findings.push_back(counted(total[Status::wrong], "answer is WRONG", "answers are WRONG"));
  }
  if (total[Status::failed] != 0) {
    findings.push_back(counted(total[Status::failed], "search FAILED", "searches FAILED"));
  }
  if (findings.empty()) findings.push_back(what_was_verified(results));
  return fmt::format("{} ({}).", fmt::join(findings, " and "), fmt::join(counts, ", "));
}

// Says whose times are older than those that they stand beside; nothing if all were taken together.
std::string reused_times(const Results& results) {
  if (results.sittings.size() < 2) return "";
  std::vector<const Series*> series;
  std::vector<TimeOrigin> origins;
  for (const Comparison& cells : split(results.series, {}, {"graph_id", "algorithm_id"})) {
    for (const TableCell& cell : cells) series.push_back(cell.series.front());
    std::ranges::move(reduce_cells(results, cells, {&metric("time_ns")}, {}).origins,
                      std::back_inserter(origins));
  }
  const auto sentence = [&](const char* preposition, const char* key, const char* others,
                            const char* flag) {
    std::vector<std::string> names;
    Apart worst = Apart::no;
    for (std::size_t index = 0; index < series.size(); ++index) {
      const std::string name = series[index]->title(key);
      if (origins[index].apart == Apart::no) continue;
      if (std::ranges::count(names, name) == 0) names.push_back(name);
      worst = std::max(worst, origins[index].apart);
    }
    if (names.empty()) return std::string();
    return fmt::format(
        "Times {} {} were reused from {}, and are marked {} where they are compared with {}; "
        "`pathlab run {}` times them again together.",
        preposition, short_list(names),
        worst == Apart::machine ? "another machine" : "an earlier sitting", mark_of(worst), others,
        flag);
  };
  std::string within_graphs = sentence("of", "algorithm_id", "newer ones", "--retime");
  if (!within_graphs.empty()) return within_graphs;
  std::vector<TimeOrigin*> all;
  all.reserve(origins.size());
  for (TimeOrigin& origin : origins) all.push_back(&origin);
  mark_earlier(all);
  return sentence("on", "graph_id", "other graphs'", "--fresh");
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

std::vector<std::string> headline(const Results& results) {
  std::vector<std::string> lines{verification(results)};
  for (const auto& [series, query, status, fault] : results.first_faulty_rows) {
    lines.push_back(fmt::format("{}: {} on {}, query {} from {} to {}: {}", status_name(status),
                                series->configuration->algorithm_id, series->graph->graph_id,
                                query.query, query.source, query.target, fault));
  }
  if (results.total.count(is_fault) > results.first_faulty_rows.size()) {
    lines.emplace_back("runs.csv has the other such rows.");
  }
  if (const std::uint64_t unproven = results.total[Status::unproven]; unproven != 0) {
    lines.push_back(counted(unproven, "answer is", "answers are") +
                    " unproven: any path was replayed, but with no independent optimum a shorter "
                    "one may exist.");
  }
  if (results.missing_rows() != 0) {
    const std::string count = results.total.missing == 0
                                  ? "rows are"
                                  : with_decimals(results.total.missing, 0) + " of " +
                                        counted(results.total.planned(), "row is", "rows are");
    lines.push_back(fmt::format("Incomplete: {} missing, so expectations are not judged. {}", count,
                                what_is_missing(results)));
  }
  if (std::string line = reused_times(results); !line.empty()) lines.push_back(std::move(line));
  if (results.most_jobs > 1) {
    lines.push_back(fmt::format(
        "Times were taken under parallel load (--jobs {}); publish times from --jobs 1.",
        results.most_jobs));
  }
  return lines;
}

}  // namespace pathlab::detail
