#include <algorithm>
#include <cstdlib>

#include <pathlab/experiments/verify/boost_voxel_search.hpp>
#include <pathlab/experiments/verify/voxel_oracle.hpp>

namespace pathlab::detail {
namespace {

// What the cheapest moves would cost if nothing were blocked. Aimed at no_node, it is zero.
class EmptyMapCost {
 public:
  explicit EmptyMapCost(const VoxelMap& map) : map_(map) {}

  void aim(NodeId goal, Side /*side*/) {
    const Cost straight = voxel_steps[0];
    steps_ = map_.moves() == 6 ? std::array{straight, 2 * straight, 3 * straight} : voxel_steps;
    if (goal == no_node) steps_ = {};
    goal_ = map_.layout().position(goal);
  }

  Cost at(const Voxel& voxel) const {
    const Cost x = std::abs(voxel[0] - goal_[0]);
    const Cost y = std::abs(voxel[1] - goal_[1]);
    const Cost z = std::abs(voxel[2] - goal_[2]);
    const Cost least = std::min({x, y, z});
    const Cost middle = std::max(std::min(x, y), std::min(std::max(x, y), z));
    const Cost most = std::max({x, y, z});
    return least * steps_[2] + (middle - least) * steps_[1] + (most - middle) * steps_[0];
  }

 private:
  const VoxelMap& map_;
  std::array<Cost, 3> steps_{};
  Voxel goal_{};
};

}  // namespace

struct VoxelOracle::State {
  BoostVoxelSearch<EmptyMapCost> search;
};

VoxelOracle::VoxelOracle(const VoxelMap& map) : state_(new State{{map, EmptyMapCost(map)}}) {}
VoxelOracle::~VoxelOracle() = default;

Answer VoxelOracle::solve(Query query) { return state_->search.solve(query); }

std::vector<std::pair<NodeId, Cost>> VoxelOracle::nearest(NodeId start, std::size_t count) {
  auto& search = state_->search;
  std::vector<std::pair<NodeId, Cost>> settled;
  const auto is_last = [&](NodeId node) {
    settled.emplace_back(node, search.distance(node));
    return settled.size() >= count;
  };
  Unobserved nobody;
  search.estimate().aim(no_node, forward);
  search.search_until(start, is_last, nobody);
  return settled;
}

std::vector<Arc> VoxelOracle::arcs_from(NodeId node) const {
  const BoostVoxels& graph = state_->search.graph();
  std::vector<Arc> arcs;
  arcs.reserve(out_degree(node, graph));
  for (auto [edge, end] = out_edges(node, graph); edge != end; ++edge)
    arcs.push_back({node, target(*edge, graph), (*edge).move->cost});
  return arcs;
}

Replay replay_among_voxels(const VoxelMap& map, Query query, std::span<const NodeId> path) {
  if (path.empty() || path.front() != query.source || path.back() != query.target)
    return {.fault = "its path does not lead from the source to the target"};
  Replay replay;
  for (std::size_t step = 1; step < path.size(); ++step) {
    const std::optional<Cost> cost = plain_move_cost(map, map.layout().position(path[step - 1]),
                                                     map.layout().position(path[step]));
    if (!cost) return {.fault = "its path takes a step that is not a legal move"};
    replay.cost += *cost;
  }
  return replay;
}

}  // namespace pathlab::detail
