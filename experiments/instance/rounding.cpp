#include <algorithm>
#include <queue>

#include <pathlab/experiments/instance/rounding.hpp>
#include <pathlab/generators/maps/ros_map.hpp>

namespace pathlab::detail {
namespace {

constexpr FineCost out_of_reach = infinite_cost * fine_unit;

// Calls visit(far, cost) for each arc over which the side's search comes to `near`.
void for_each_way_in(const Instance& instance, Side side, NodeId near, const auto& visit) {
  instance.visit([&](const auto& graph) { graph.for_each_arc(opposite(side), near, visit); });
}

// Lowers values, as little as possible, until none falls along an arc by more than its cost plus
// `extra`. This is Dijkstra's algorithm, started from all nodes at once.
void flatten(const Instance& instance, Side side, FineCost extra, std::vector<FineCost>& values) {
  using Waiting = std::pair<FineCost, NodeId>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> open;
  for (NodeId node = 0; node < values.size(); ++node) {
    if (values[node] != out_of_reach) open.emplace(values[node], node);
  }
  while (!open.empty()) {
    const Waiting next = open.top();
    open.pop();
    if (next.first != values[next.second]) continue;
    for_each_way_in(instance, side, next.second, [&](NodeId far, Cost cost) {
      const FineCost most = next.first + cost * fine_unit + extra;
      if (most >= values[far]) return;
      values[far] = most;
      open.emplace(most, far);
    });
  }
}

std::vector<FineCost> distances_with(const Instance& instance, NodeId goal, Side side,
                                     FineCost extra) {
  std::vector<FineCost> distances(instance.node_count(), out_of_reach);
  distances[goal] = 0;
  flatten(instance, side, extra, distances);
  return distances;
}

// Whether some arc is too steep, and none by more than rounding explains.
bool is_steep_only_by_rounding(const Instance& instance, Side side,
                               const std::vector<FineCost>& typed, FineCost own_rounding) {
  const RoundingAllowance allowance(instance);
  bool steep = false;
  bool explained = true;
  for (NodeId near = 0; near < typed.size() && explained; ++near) {
    for_each_way_in(instance, side, near, [&](NodeId far, Cost cost) {
      const FineCost excess = typed[far] - typed[near] - cost * fine_unit;
      if (excess <= 0) return;
      steep = true;
      explained =
          explained && excess <= allowance.along_arc(typed[far], typed[near]) + own_rounding;
    });
  }
  return steep && explained;
}

}  // namespace

RoundingAllowance::RoundingAllowance(const Instance& instance) : instance_(instance) {
  const auto* network = std::get_if<Network>(&instance.source().graph);
  if (network != nullptr && network->rounded_unit > 0)
    per_arc_ = network->unit * fine_unit / network->rounded_unit / 2;
  if (const GridMap* map = map_in_metres(instance.source())) {
    const double units = 0x1p-48 * coordinate_bound(*map) * static_cast<double>(map->unit());
    point_noise_ = static_cast<Cost>(std::min(units, 0.5) * static_cast<double>(fine_unit));
  }
}

std::vector<FineCost> RoundingAllowance::longest_distances(NodeId goal, Side side) const {
  return distances_with(instance_, goal, side, per_arc_);
}

std::vector<Cost> fit_to_rounded_costs(const Instance& instance, NodeId goal, Side side,
                                       const std::vector<FineCost>& typed, Guarantee declared,
                                       FineCost own_rounding) {
  const RoundingAllowance allowance(instance);
  std::vector<FineCost> fitted = typed;
  if (declared == Guarantee::consistent &&
      is_steep_only_by_rounding(instance, side, typed, own_rounding)) {
    flatten(instance, side, 0, fitted);
  } else if (declared == Guarantee::admissible && allowance.per_arc() > 0) {
    const std::vector<FineCost> distances = distances_with(instance, goal, side, 0);
    const std::vector<FineCost> longest = allowance.longest_distances(goal, side);
    for (NodeId node = 0; node < typed.size(); ++node) {
      if (typed[node] <= longest[node] + allowance.noise_in(typed[node]) + own_rounding)
        fitted[node] = std::min(typed[node], distances[node]);
    }
  }
  std::vector<Cost> whole;
  whole.reserve(fitted.size());
  for (const FineCost estimate : fitted) whole.push_back(static_cast<Cost>(estimate / fine_unit));
  return whole;
}

}  // namespace pathlab::detail
