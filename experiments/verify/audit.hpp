#pragma once

#include <optional>
#include <vector>

#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/rounding.hpp>
#include <pathlab/experiments/plugin/search_descriptors.hpp>
#include <pathlab/experiments/verify/estimates.hpp>
#include <pathlab/experiments/verify/guide_quality.hpp>
#include <pathlab/experiments/verify/oracle.hpp>

// Tests a heuristic on every node and arc. All node numbers here are the source's.
namespace pathlab::detail {

// Safe weights are rounded down to whole multiples of 1 / weight_steps.
inline constexpr std::int64_t weight_steps = 10'000;

struct Overestimate {
  NodeId goal;
  NodeId node;
  FineCost estimate;
  Cost distance;

  FineCost excess() const { return estimate - distance * fine_unit; }
};

// An arc along which the estimate falls by more than the cost. It leads from `far` to `near` on
// the forward side, and from `near` to `far` on the backward side.
struct SteepArc {
  NodeId goal;
  NodeId far;
  NodeId near;
  Cost cost;
  FineCost far_estimate;
  FineCost near_estimate;

  FineCost excess() const { return far_estimate - near_estimate - cost * fine_unit; }
};

// Nodes or arcs that break the rule by no more than rounding explains.
struct WithinRounding {
  std::uint64_t count = 0;
  FineCost largest_excess = 0;

  void add(const WithinRounding& other) {
    count += other.count;
    largest_excess = std::max(largest_excess, other.largest_excess);
  }
};

// What holds of one heuristic toward one goal or, added up, toward several.
struct Audit {
  std::uint64_t inadmissible_nodes = 0;
  std::uint64_t inconsistent_arcs = 0;
  std::optional<Overestimate> worst_node;  // by excess
  std::optional<SteepArc> worst_arc;
  WithinRounding excused_nodes;
  WithinRounding excused_arcs;
  // Estimate over distance, for the nodes whose distance is neither zero nor infinite, and whose
  // estimate is finite.
  double accuracy_sum = 0;
  std::uint64_t accuracy_count = 0;
  Cost no_path = infinite_cost;          // as in HeuristicPlan
  std::uint64_t infinite_estimates = 0;  // at nodes that have a path
  // Of a space that is audited in full: the states with no path, and those of them whose estimate
  // is infinite.
  std::uint64_t dead_ends = 0;
  std::uint64_t dead_ends_found = 0;
  // The largest weights, in steps, that keep each property. Absent where any weight does.
  std::optional<std::int64_t> admissible_weight;
  std::optional<std::int64_t> consistent_weight;
  std::vector<double> rank_correlations;  // one for each goal that has one
  ErrorBands errors;

  // An estimate above zero at the goal is inadmissible, and so rules out consistency too.
  Guarantee found() const {
    if (inadmissible_nodes > 0) return Guarantee::none;
    return inconsistent_arcs > 0 ? Guarantee::admissible : Guarantee::consistent;
  }
  void add(const Audit& other);
  void rate(const Estimates& estimates, Cost unit);
};

// For costs and estimates that nothing has rounded. A node whose distance is infinite is tested
// only along its arcs. The goal and the faults have the problem's numbers, which `own_node` gives.
Audit audit_exact(NodeId goal, const Estimates& given, Cost unit,
                  const std::function<NodeId(NodeId)>& own_node);

// Where a heuristic fails, for marking on a picture.
struct FaultPlaces {
  std::vector<NodeId> nodes;
  std::vector<std::pair<NodeId, NodeId>> arcs;  // far, near
};

// Audits the heuristics that one side of a search uses, against the oracle's distances.
class Auditor {
 public:
  Auditor(const Instance& instance, Side side);
  Auditor(const Auditor&) = delete;

  // One full search, which serves every heuristic until the next goal.
  void aim(NodeId goal);
  void estimate(AnyHeuristic& heuristic, const HeuristicPlan& plan);
  // These two are about the heuristic that was last estimated.
  const Estimates& estimates() const { return estimates_; }
  Audit audit(FaultPlaces* places = nullptr) const;

 private:
  void audit_nodes(Audit& audit, FaultPlaces* places) const;
  // Estimates that are `rounded_down` have lost up to a unit each.
  void audit_arcs(std::span<const FineCost> values, bool rounded_down, Audit& audit,
                  FaultPlaces* places) const;
  FineCost node_slack(NodeId node);
  FineCost arc_slack(FineCost far_estimate, FineCost near_estimate, bool rounded_down) const;

  const Instance& instance_;
  Side side_;
  Oracle oracle_;
  std::vector<Arc> arcs_;  // leading away from the goal
  RoundingAllowance allowance_;
  std::vector<FineCost> longest_distances_;  // by packed number; empty until they are needed
  RankCorrelation correlation_;
  Estimates estimates_;
  bool has_remainders_ = false;  // see HeuristicPlan::remainder
};

}  // namespace pathlab::detail
