#include <algorithm>
#include <cmath>

#include <pathlab/experiments/report/figures/profile.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t profile_steps = 400;

// Returns the number of queries that some algorithm finished.
std::size_t add_factors(const Results& results, const Sampling& sampling,
                        const std::vector<const Series*>& rivals,
                        std::vector<std::vector<float>>& factors) {
  std::vector<UsableValues> columns;
  columns.reserve(rivals.size());
  for (const Series* one : rivals) {
    columns.emplace_back(results, *one, *sampling.measure, sampling.rows);
  }
  const Column ranks = results.column(*rivals.front(), metric("rank"));
  const bool higher_is_better = sampling.measure->best == Metric::highest;
  std::size_t finished = 0;
  for (std::size_t query = 0; query < ranks.size(); ++query) {
    double best = no_value;
    for (const auto& column : columns) {
      best = higher_is_better ? std::fmax(best, column[query]) : std::fmin(best, column[query]);
    }
    if (std::isnan(best) || !sampling.rows.takes_rank(ranks[query])) continue;
    ++finished;
    for (std::size_t index = 0; index < rivals.size(); ++index) {
      const double value = columns[index][query];
      const double factor = value == best ? 1 : higher_is_better ? best / value : value / best;
      if (std::isfinite(factor)) factors[index].push_back(factor);
    }
  }
  return finished;
}

std::vector<Plot::Mark> steps_of(std::vector<float>& factors, std::size_t queries) {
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

Profile performance_profile(const Results& results, const Comparison& cells,
                            const Sampling& sampling) {
  std::map<const GraphRecord*, std::vector<const Series*>> by_graph;
  for (const TableCell& cell : cells) {
    for (const Series* one : cell.series) by_graph[one->graph].push_back(one);
  }
  Profile profile;
  profile.graphs_left_out = std::erase_if(
      by_graph, [&](const auto& entry) { return entry.second.size() != cells.size(); });
  profile.graphs = by_graph.size();

  std::vector<std::vector<float>> factors(cells.size());
  std::size_t queries = 0;
  for (const auto& [graph, rivals] : by_graph)
    queries += add_factors(results, sampling, rivals, factors);
  for (std::vector<float>& own : factors) {
    const auto& marks = profile.steps.emplace_back(steps_of(own, queries));
    if (!marks.empty()) profile.largest_factor = std::max(profile.largest_factor, marks.back().x);
  }
  return profile;
}

}  // namespace pathlab::detail
