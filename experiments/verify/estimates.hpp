#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <pathlab/experiments/instance/rounding.hpp>

namespace pathlab::detail {

// One heuristic's estimates toward one goal, beside the true distances. Nodes have an auditor's
// numbers.
struct Estimates {
  NodeId goal = no_node;
  std::span<const Cost> distances;  // infinite where there is no path, or it is not known
  std::span<const Arc> arcs;        // leading away from the goal
  std::vector<NodeId> ends;         // where paths end, if not at the goal: those that pass a test
  std::vector<Cost> as_searched;
  Cost no_path = infinite_cost;  // as in HeuristicPlan
  std::vector<FineCost> as_typed;
  std::optional<double> rank_correlation;
  // How much of an excess over a node's distance, or over an arc's cost, rounding explains.
  std::function<FineCost(NodeId)> node_slack = [](NodeId) { return 0; };
  std::function<FineCost(const Arc&)> arc_slack = [](const Arc&) { return 0; };

  // Such an estimate has no accuracy, and is inadmissible wherever there is a path.
  bool is_infinite(NodeId node) const { return as_searched[node] >= no_path; }
};

// How good the estimates are once they are multiplied by a weight. docs/metrics.md defines each.
struct Measures {
  std::optional<double> accuracy, inadmissible_share, inconsistent_share, rank_correlation;
};

Measures measures_of(const Estimates& estimates, Fraction weight);

// Each node's weighted estimate over its distance; NaN where that is infinite. It is above 1 at
// just the nodes that count as inadmissible.
std::vector<double> accuracies_of(const Estimates& estimates, Fraction weight);

// A best path to the goal, which keeps to `found` for as long as any does. `found` needs only its
// first node. Empty if that node's distance is infinite.
std::vector<NodeId> best_path_along(const Estimates& estimates, std::span<const NodeId> found);

}  // namespace pathlab::detail
