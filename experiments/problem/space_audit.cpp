#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/problem/space_audit.hpp>
#include <pathlab/generators/random.hpp>

namespace pathlab::detail {

void SpaceAuditor::aim(NodeId goal) {
  goal_ = goal;
  const Region* const before = region_;
  if (space_.is_small()) {
    region_ = &space_.region_around(goal);
  } else {
    draw_sample();
  }
  if (sample_ || region_ != before) arcs_ = region_->oracle().arcs();
  distances_ = Oracle(region_->oracle()).distances_from(audited_node(goal));
  if (sample_) forget_doubtful_distances();
  estimates_.goal = audited_node(goal);
  estimates_.distances = distances_;
  estimates_.arcs = arcs_;
  correlation_ = RankCorrelation(distances_);
}

void SpaceAuditor::draw_sample() {
  constexpr std::size_t nearest = 50'000;
  constexpr int walk_length = 1000;
  region_ = &sample_.emplace(space_.rules(), space_.row(goal_), nearest);
  Random random(space_.states().seed());
  for (int walk = 0; walk < 1000 && sample_->size() < 2 * nearest; ++walk) {
    NodeId node = 0;
    for (int step = 0; step < walk_length; ++step) {
      const std::vector<NodeId> neighbours = sample_->add_moves(node);
      if (!neighbours.empty()) node = neighbours[random.below(neighbours.size())];
    }
  }
  // Each state of a path is in the sample once the moves of the one before it are.
  for (const std::vector<NodeId>& path : space_.known_paths().toward(goal_, side_).paths) {
    for (const NodeId node : path) sample_->add_moves(audited_node(node));
  }
  sample_->finish();
}

// A path that is shorter than the sample's must leave the sample, at a state whose moves are not
// all in it. So distances beyond the nearest such state are not proven, except on a known
// optimal path, which lies wholly in the sample.
void SpaceAuditor::forget_doubtful_distances() {
  Cost edge = infinite_cost;
  for (NodeId node = 0; node < distances_.size(); ++node) {
    if (!region_->has_all_moves(node)) edge = std::min(edge, distances_[node]);
  }
  const std::vector<Cost> in_sample = distances_;
  std::ranges::replace_if(
      distances_, [&](Cost distance) { return distance - 1 > edge; }, infinite_cost);
  nearest_count_ = distances_.size() - std::ranges::count(distances_, infinite_cost);
  for (const std::vector<NodeId>& path : space_.known_paths().toward(goal_, side_).paths) {
    for (const NodeId node : path) distances_[audited_node(node)] = in_sample[audited_node(node)];
  }
}

void SpaceAuditor::estimate(AnyHeuristic& heuristic, const HeuristicPlan& plan) {
  estimates_.no_path = plan.no_path;
  const spaces::Estimate of_state = on_states(heuristic)(space_.states().state_of(goal_));
  estimates_.as_searched = estimates_of(of_state, region_->size(), [&](std::size_t node) {
    return state_of_row(region_->row(static_cast<NodeId>(node)));
  });
  estimates_.as_typed.resize(region_->size());
  for (NodeId node = 0; node < region_->size(); ++node)
    estimates_.as_typed[node] = estimates_.as_searched[node] * fine_unit;
  estimates_.rank_correlation = correlation_.with(estimates_.as_searched);
}

NodeId SpaceAuditor::own_node(NodeId audited) const {
  return space_.states().node_of(state_of_row(region_->row(audited)));
}

Audit SpaceAuditor::audit(FaultPlaces* /*places*/) const {
  return audit_exact(goal_, estimates_, 1, [&](NodeId node) { return own_node(node); });
}

std::string SpaceAuditor::coverage() const {
  if (region_->is_whole())
    return fmt::format("all {} that can reach the goal", counted(region_->size(), "state"));
  const std::size_t known = distances_.size() - std::ranges::count(distances_, infinite_cost);
  const KnownPaths::OfGoal& solved = space_.known_paths().toward(goal_, side_);
  return fmt::format(
      "a sample: the {} nearest to the goal, {} more on optimal paths of {} of its {}, and the "
      "arcs among {} that include walks with seed {}",
      counted(nearest_count_, "state"), grouped(std::to_string(known - nearest_count_)),
      solved.paths.size(), counted(solved.queries, "query", "queries"),
      grouped(std::to_string(region_->size())), space_.states().seed());
}

}  // namespace pathlab::detail
