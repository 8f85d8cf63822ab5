#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/algorithms/voxels/voxel_map.hpp>
#include <pathlab/experiments/verify/verdict.hpp>

namespace pathlab::detail {

// Boost.Graph on voxels, for one thread. It shares only the map with what it checks: the moves, the
// estimate and the labels are its own. The map must outlive it.
class VoxelOracle {
 public:
  explicit VoxelOracle(const VoxelMap& map);
  ~VoxelOracle();

  // The path lasts until the next search.
  Answer solve(Query query);
  // The `count` nodes that are nearest to the start, or all that it reaches, with their distances.
  std::vector<std::pair<NodeId, Cost>> nearest(NodeId start, std::size_t count);
  // Those that leave an open node.
  std::vector<Arc> arcs_from(NodeId node) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Replay replay_among_voxels(const VoxelMap& map, Query query, std::span<const NodeId> path);

}  // namespace pathlab::detail
