#include <algorithm>
#include <mutex>

#include <pathlab/experiments/verify/audit.hpp>

namespace pathlab::detail {
namespace {

using SafeWeight = std::optional<std::int64_t>;

void keep_lower(SafeWeight& weight, SafeWeight other) {
  if (other && (!weight || *other < *weight)) weight = other;
}

template <class Fault>
void keep_worse(std::optional<Fault>& worst, const std::optional<Fault>& other) {
  if (other && (!worst || other->excess() > worst->excess())) worst = other;
}

// Lowers the weight until weight x estimate <= room, exactly.
void fit_weight(SafeWeight& weight, FineCost estimate, FineCost room) {
  constexpr Wide largest_weight = 100'000'000'000'000;
  if (estimate <= 0 || (weight && *weight <= weight_steps && estimate <= room)) return;
  // Most constraints are clearly slack, and wide division is slow.
  if (weight && static_cast<double>(estimate) * static_cast<double>(*weight + 1) * (1 + 1e-9) <
                    static_cast<double>(room) * weight_steps) {
    return;
  }
  // Long division, since room x weight_steps could pass 128 bits.
  Wide steps = std::min(room / estimate, largest_weight);
  FineCost rest = room % estimate;
  for (std::int64_t place = 1; place < weight_steps; place *= 10) {
    steps = steps * 10 + rest * 10 / estimate;
    rest = rest * 10 % estimate;
  }
  keep_lower(weight, static_cast<std::int64_t>(steps));
}

}  // namespace

void Audit::add(const Audit& other) {
  inadmissible_nodes += other.inadmissible_nodes;
  inconsistent_arcs += other.inconsistent_arcs;
  keep_worse(worst_node, other.worst_node);
  keep_worse(worst_arc, other.worst_arc);
  excused_nodes.add(other.excused_nodes);
  excused_arcs.add(other.excused_arcs);
  accuracy_sum += other.accuracy_sum;
  accuracy_count += other.accuracy_count;
  no_path = std::min(no_path, other.no_path);
  infinite_estimates += other.infinite_estimates;
  dead_ends += other.dead_ends;
  dead_ends_found += other.dead_ends_found;
  keep_lower(admissible_weight, other.admissible_weight);
  keep_lower(consistent_weight, other.consistent_weight);
  rank_correlations.insert(rank_correlations.end(), other.rank_correlations.begin(),
                           other.rank_correlations.end());
  errors.add(other.errors);
}

void Audit::rate(const Estimates& estimates, Cost unit) {
  if (estimates.rank_correlation) rank_correlations = {*estimates.rank_correlation};
  errors = {estimates.as_searched, estimates.distances, unit, estimates.no_path};
  no_path = estimates.no_path;
  for (NodeId node = 0; node < estimates.distances.size(); ++node) {
    if (estimates.distances[node] != infinite_cost && estimates.is_infinite(node))
      ++infinite_estimates;
  }
}

Audit audit_exact(NodeId goal, const Estimates& given, Cost unit,
                  const std::function<NodeId(NodeId)>& own_node) {
  const std::span<const Cost> estimates = given.as_searched;
  const std::span<const Cost> distances = given.distances;
  Audit audit;
  audit.rate(given, unit);
  for (NodeId node = 0; node < estimates.size(); ++node) {
    if (distances[node] == infinite_cost) continue;
    if (estimates[node] > distances[node]) {
      ++audit.inadmissible_nodes;
      keep_worse(audit.worst_node, {{goal, node, estimates[node] * fine_unit, distances[node]}});
    }
    fit_weight(audit.admissible_weight, estimates[node], distances[node]);
    if (distances[node] == 0 || given.is_infinite(node)) continue;
    audit.accuracy_sum +=
        static_cast<double>(estimates[node]) / static_cast<double>(distances[node]);
    ++audit.accuracy_count;
  }
  audit.consistent_weight = audit.admissible_weight;
  for (const auto& [near, far, cost] : given.arcs) {
    if (estimates[far] - estimates[near] > cost) {
      ++audit.inconsistent_arcs;
      keep_worse(audit.worst_arc, {{goal, far, near, cost, estimates[far] * fine_unit,
                                    estimates[near] * fine_unit}});
    }
    fit_weight(audit.consistent_weight, estimates[far] - estimates[near], cost);
  }
  if (audit.worst_node) audit.worst_node->node = own_node(audit.worst_node->node);
  if (audit.worst_arc) {
    audit.worst_arc->far = own_node(audit.worst_arc->far);
    audit.worst_arc->near = own_node(audit.worst_arc->near);
  }
  return audit;
}

Auditor::Auditor(const Instance& instance, Side side)
    : instance_(instance),
      side_(side),
      oracle_(instance.source(), opposite(side)),
      arcs_(oracle_.arcs()),
      allowance_(instance) {
  estimates_.arcs = arcs_;
  estimates_.node_slack = [this](NodeId node) { return node_slack(node); };
  estimates_.arc_slack = [this](const Arc& arc) {
    return arc_slack(estimates_.as_typed[arc.to], estimates_.as_typed[arc.from], !has_remainders_);
  };
}

void Auditor::aim(NodeId goal) {
  estimates_.goal = goal;
  estimates_.distances = oracle_.distances_from(goal);
  longest_distances_.clear();
  correlation_ = RankCorrelation(estimates_.distances);
}

void Auditor::estimate(AnyHeuristic& heuristic, const HeuristicPlan& plan) {
  const NodeId packed_goal = instance_.packed_node(estimates_.goal);
  heuristic.prepare(packed_goal, side_);
  heuristic.aim(packed_goal, side_);
  const std::size_t count = estimates_.distances.size();
  estimates_.as_searched.resize(count);
  estimates_.as_typed.resize(count);
  for (NodeId node = 0; node < count; ++node) {
    estimates_.as_searched[node] = heuristic(instance_.packed_node(node));
    estimates_.as_typed[node] = estimates_.as_searched[node] * fine_unit;
  }
  estimates_.rank_correlation = correlation_.with(estimates_.as_searched);
  estimates_.no_path = plan.no_path;
  has_remainders_ = plan.remainder != nullptr;
  if (!has_remainders_) return;
  // All threads share the plan, whose `remainder` may keep heuristics of its own.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  for (NodeId node = 0; node < count; ++node)
    estimates_.as_typed[node] += plan.remainder(packed_goal, side_, instance_.packed_node(node));
}

Audit Auditor::audit(FaultPlaces* places) const {
  Audit audit;
  audit.rate(estimates_, instance_.unit());
  audit_nodes(audit, places);
  audit.consistent_weight = audit.admissible_weight;
  audit_arcs(estimates_.as_typed, !has_remainders_, audit, places);
  if (!has_remainders_) return audit;
  // Searches see the estimates rounded down, and these can fall faster along an arc.
  std::vector<FineCost> whole(estimates_.as_searched.begin(), estimates_.as_searched.end());
  for (FineCost& value : whole) value *= fine_unit;
  Audit rounded;
  audit_arcs(whole, true, rounded, nullptr);
  keep_lower(audit.consistent_weight, rounded.consistent_weight);
  return audit;
}

FineCost Auditor::node_slack(NodeId node) {
  const FineCost noise = allowance_.noise_in(estimates_.as_typed[node]);
  if (allowance_.per_arc() == 0) return noise;
  if (longest_distances_.empty()) {
    longest_distances_ =
        allowance_.longest_distances(instance_.packed_node(estimates_.goal), side_);
  }
  return longest_distances_[instance_.packed_node(node)] - estimates_.distances[node] * fine_unit +
         noise;
}

FineCost Auditor::arc_slack(FineCost far_estimate, FineCost near_estimate,
                            bool rounded_down) const {
  const FineCost allowed = allowance_.along_arc(far_estimate, near_estimate);
  return rounded_down ? (allowed + fine_unit - 1) / fine_unit * fine_unit : allowed;
}

void Auditor::audit_nodes(Audit& audit, FaultPlaces* places) const {
  for (NodeId node = 0; node < estimates_.distances.size(); ++node) {
    const Cost distance = estimates_.distances[node];
    if (distance == infinite_cost) continue;
    const Overestimate fault{estimates_.goal, node, estimates_.as_typed[node], distance};
    FineCost room = distance * fine_unit;
    if (fault.excess() > 0 && fault.excess() <= estimates_.node_slack(node)) {
      audit.excused_nodes.add({1, fault.excess()});
      room = fault.estimate;
    } else if (fault.excess() > 0) {
      ++audit.inadmissible_nodes;
      if (places != nullptr) places->nodes.push_back(node);
      keep_worse(audit.worst_node, {fault});
    }
    fit_weight(audit.admissible_weight, fault.estimate, room);
    if (distance == 0 || estimates_.is_infinite(node)) continue;
    audit.accuracy_sum +=
        static_cast<double>(fault.estimate) / static_cast<double>(distance * fine_unit);
    ++audit.accuracy_count;
  }
}

void Auditor::audit_arcs(std::span<const FineCost> values, bool rounded_down, Audit& audit,
                         FaultPlaces* places) const {
  for (const auto& [near, far, cost] : arcs_) {
    const SteepArc fault{estimates_.goal, far, near, cost, values[far], values[near]};
    FineCost room = cost * fine_unit;
    if (fault.excess() > 0 &&
        fault.excess() <= arc_slack(values[far], values[near], rounded_down)) {
      audit.excused_arcs.add({1, fault.excess()});
      room += fault.excess();
    } else if (fault.excess() > 0) {
      ++audit.inconsistent_arcs;
      if (places != nullptr) places->arcs.emplace_back(far, near);
      keep_worse(audit.worst_arc, {fault});
    }
    fit_weight(audit.consistent_weight, fault.far_estimate - fault.near_estimate, room);
  }
}

}  // namespace pathlab::detail
