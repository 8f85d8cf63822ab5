#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/report/figures/plot_notes.hpp>
#include <pathlab/experiments/report/figures/profile.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t profile_steps = 400;

// What became of the selected queries.
struct QueryCounts {
  std::size_t counted = 0;  // each is one part in the whole
  std::size_t unsolved = 0;
  std::size_t without_factor = 0;
  std::size_t left_out = 0;
};

struct Contestant {
  std::vector<float> factors;  // one for each query that it solved
  TimeOrigin origin;
};

// One algorithm's rows on one graph.
struct ProfileRows {
  UsableValues values;
  Column statuses;
  Column sittings;
};

// An algorithm that solved nothing belongs in the profile, at 0. One that does not have the metric,
// or has not run, would only seem to have failed.
bool takes_part(const TableCell& cell, const Results& results, const Sampling& sampling) {
  Tally tally;
  for (const Series* one : cell.series) tally += results.totals[one->position].tally;
  if (tally.count(is_answer) == 0) return tally.count(is_unsolved) != 0;
  const auto ignore = [](const TableCell&, int, const Sample&) {};
  return for_each_sample(results, {cell}, {sampling.measure}, ignore).without_value.empty();
}

void add_graph(const Results& results, const Sampling& sampling,
               const std::vector<const Series*>& series, std::vector<Contestant>& contestants,
               QueryCounts& counts) {
  std::vector<ProfileRows> rows;
  rows.reserve(series.size());
  for (const Series* one : series) {
    rows.push_back({{results, *one, *sampling.measure, sampling.rows},
                    results.column(*one, metric("status")),
                    results.column(*one, metric("sitting"))});
  }
  const Column ranks = results.column(*series.front(), metric("rank"));
  const bool higher_is_better = sampling.measure->best == Best::highest;
  for (std::size_t query = 0; query < ranks.size(); ++query) {
    if (!sampling.rows.takes_query(query, ranks[query])) continue;
    double best = no_value;
    bool any_missing = false;
    bool any_failed = false;
    const StoredSitting* latest = nullptr;
    for (const auto& [values, statuses, sittings] : rows) {
      any_missing = std::isnan(statuses[query]);
      if (any_missing) break;
      any_failed |= as_status(statuses[query]) != Status::invalid &&
                    !sampling.rows.takes_status(statuses[query]);
      if (std::isnan(values[query])) continue;
      best = higher_is_better ? std::fmax(best, values[query]) : std::fmin(best, values[query]);
      latest = std::max(latest, results.sitting(sittings[query]), std::less());
    }
    if (any_missing || (std::isnan(best) && !any_failed)) {
      ++counts.left_out;
      continue;
    }
    ++counts.counted;
    counts.unsolved += std::isnan(best) ? 1 : 0;
    bool without_factor = false;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const double value = rows[index].values[query];
      if (std::isnan(value)) continue;
      const double factor = value == best ? 1 : higher_is_better ? best / value : value / best;
      const bool usable = std::isfinite(factor) && factor >= 1;
      without_factor |= !usable;
      if (usable) contestants[index].factors.push_back(factor);
      if (sampling.measure->kind != Metric::timed) continue;
      contestants[index].origin.compare(results.sitting(rows[index].sittings[query]), latest);
    }
    counts.without_factor += without_factor ? 1 : 0;
  }
}

void note_counts(Plot& plot, const QueryCounts& counts) {
  note_caveats(plot, {.queries = counts.counted + counts.left_out, .left_out = counts.left_out});
  if (counts.unsolved != 0) {
    plot.notes.push_back(fmt::format("No algorithm solved {} of {}, so no curve reaches 100%.",
                                     with_decimals(counts.unsolved, 0),
                                     counted(counts.counted, "query", "queries")));
  }
  if (counts.without_factor != 0) {
    plot.notes.push_back(
        fmt::format("On {} the best value is 0 or less, and no other is within any factor of it.",
                    counted(counts.without_factor, "query", "queries")));
  }
}

std::vector<Plot::Mark> steps_of(std::vector<float>& factors, std::size_t queries) {
  if (factors.empty()) return {{1, 0}};
  std::ranges::sort(factors);
  std::vector<Plot::Mark> marks;
  for (auto next = factors.begin(); next != factors.end();) {
    const float factor =
        next[std::min<std::size_t>(factors.size() / profile_steps, factors.end() - next - 1)];
    next = std::ranges::upper_bound(factors, factor);
    if (marks.empty() && factor > 1)
      marks.push_back({1, 100.0 * std::ranges::count(factors, 1.0F) / queries});
    marks.push_back({factor, 100.0 * (next - factors.begin()) / queries});
  }
  return marks;
}

}  // namespace

Plot performance_profile(const Results& results, const Comparison& cells, const Sampling& sampling,
                         const Styles& styles) {
  Plot plot{.title = "Performance profile: " + sampling.measure->heading,
            .caption = "The share of queries within a factor of the best algorithm's.",
            .x = {"factor over the best"},
            .y = {"queries within that factor (%)", false, {0, 100}}};
  if (results.total[Status::suboptimal] != 0) plot.caption += " Suboptimal answers count too.";
  if (results.total[Status::unproven] != 0) plot.caption += " Unproven answers count as solved.";

  Caveats caveats;
  std::vector<const Series*> examples;  // one of each algorithm
  std::map<const GraphRecord*, std::vector<const Series*>> by_graph;
  for (const TableCell& cell : first_few(cells, plot)) {
    if (!takes_part(cell, results, sampling)) {
      caveats.without_value.insert(cell.title());
      continue;
    }
    examples.push_back(cell.series.front());
    for (const Series* one : cell.series) by_graph[one->graph].push_back(one);
  }
  if (examples.size() < 2) return {};
  const std::size_t graphs_left_out = std::erase_if(
      by_graph, [&](const auto& entry) { return entry.second.size() != examples.size(); });
  plot.caption += fmt::format(" Over {}.", counted(by_graph.size(), "graph"));
  if (graphs_left_out != 0) {
    plot.notes.push_back(fmt::format("Leaves out {} on which not every algorithm ran.",
                                     counted(graphs_left_out, "graph")));
  }
  note_caveats(plot, caveats);

  std::vector<Contestant> contestants(examples.size());
  QueryCounts counts;
  for (const auto& [graph, series] : by_graph)
    add_graph(results, sampling, series, contestants, counts);
  if (counts.counted == counts.unsolved) return {};
  note_counts(plot, counts);

  double largest_factor = 1;
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const Series& one = *examples[index];
    plot.curves.push_back({one.title() + noted_mark(plot, contestants[index].origin.apart),
                           Plot::Curve::steps, styles.colour(one), styles.marker(one),
                           steps_of(contestants[index].factors, counts.counted)});
    largest_factor = std::max(largest_factor, plot.curves.back().marks.back().x);
  }
  for (Plot::Curve& steps : plot.curves)
    steps.marks.push_back({largest_factor * 1.1, steps.marks.back().y});
  return plot;
}

}  // namespace pathlab::detail
