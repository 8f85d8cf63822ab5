#include <algorithm>
#include <cmath>
#include <limits>

#include <pathlab/experiments/verify/estimates.hpp>

namespace pathlab::detail {
namespace {

// Exact, since a weight is refused unless its two parts times any cost or estimate fit 61 bits.
bool exceeds(Fraction weight, FineCost estimate, Cost cost, const auto& slack) {
  const FineCost excess = weight.numerator * estimate - weight.denominator * (cost * fine_unit);
  return excess > 0 && excess > weight.denominator * slack();
}

bool is_inadmissible(const Estimates& estimates, Fraction weight, NodeId node) {
  return exceeds(weight, estimates.as_typed[node], estimates.distances[node],
                 [&] { return estimates.node_slack(node); });
}

double unweighted_accuracy(const Estimates& estimates, NodeId node) {
  return static_cast<double>(estimates.as_typed[node]) /
         static_cast<double>(estimates.distances[node] * fine_unit);
}

std::optional<double> per_item(double sum, std::size_t count) {
  return count == 0 ? std::nullopt : std::optional(sum / static_cast<double>(count));
}

}  // namespace

Measures measures_of(const Estimates& estimates, Fraction weight) {
  std::size_t reaching = 0;
  std::size_t apart = 0;
  double inadmissible = 0;
  double accuracy = 0;
  for (NodeId node = 0; node < estimates.distances.size(); ++node) {
    if (estimates.distances[node] == infinite_cost) continue;
    ++reaching;
    if (is_inadmissible(estimates, weight, node)) ++inadmissible;
    if (estimates.distances[node] == 0 || estimates.is_infinite(node)) continue;
    ++apart;
    accuracy += unweighted_accuracy(estimates, node);
  }
  const auto inconsistent = std::ranges::count_if(estimates.arcs, [&](const Arc& arc) {
    return exceeds(weight, estimates.as_typed[arc.to] - estimates.as_typed[arc.from], arc.cost,
                   [&] { return estimates.arc_slack(arc); });
  });
  return {per_item(weight.value() * accuracy, apart), per_item(inadmissible, reaching),
          per_item(static_cast<double>(inconsistent), estimates.arcs.size()),
          weight.numerator == 0 ? std::nullopt : estimates.rank_correlation};
}

std::vector<double> accuracies_of(const Estimates& estimates, Fraction weight) {
  std::vector<double> accuracies(estimates.distances.size(),
                                 std::numeric_limits<double>::quiet_NaN());
  for (NodeId node = 0; node < accuracies.size(); ++node) {
    if (estimates.distances[node] == infinite_cost) continue;
    const double accuracy = estimates.distances[node] == 0
                                ? std::numeric_limits<double>::infinity()
                                : weight.value() * unweighted_accuracy(estimates, node);
    accuracies[node] = is_inadmissible(estimates, weight, node)
                           ? std::max(accuracy, std::nextafter(1.0, 2.0))
                           : std::min(accuracy, 1.0);
  }
  return accuracies;
}

std::vector<NodeId> best_path_along(const Estimates& estimates, std::span<const NodeId> found) {
  const std::span<const Cost> distances = estimates.distances;
  const NodeId start = found.front();
  if (start >= distances.size() || distances[start] == infinite_cost) return {};
  using Step = std::pair<NodeId, NodeId>;  // the nearer node, and the farther
  std::vector<Step> best_steps;
  for (const auto& [near, far, cost] : estimates.arcs) {
    if (distances[far] <= distances[start] && distances[near] == distances[far] - cost)
      best_steps.emplace_back(near, far);
  }
  std::ranges::sort(best_steps);

  // Going by the distances alone could circle for ever on arcs that cost nothing.
  std::vector<NodeId> next(distances.size(), no_node);
  std::vector<NodeId> reached =
      estimates.ends.empty() ? std::vector{estimates.goal} : estimates.ends;
  for (const NodeId end : reached) next[end] = end;
  for (std::size_t index = 0; index < reached.size(); ++index) {
    for (const auto& [near, far] :
         std::ranges::equal_range(best_steps, reached[index], {}, &Step::first)) {
      if (next[far] != no_node) continue;
      next[far] = near;
      reached.push_back(far);
    }
  }

  std::vector<NodeId> path{start};
  while (path.size() < found.size() &&
         std::ranges::binary_search(best_steps, Step{found[path.size()], path.back()}))
    path.push_back(found[path.size()]);
  while (next[path.back()] != path.back()) {
    if (next[path.back()] == no_node) return {};
    path.push_back(next[path.back()]);
  }
  return path;
}

}  // namespace pathlab::detail
