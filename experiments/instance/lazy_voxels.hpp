#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include <pathlab/algorithms/voxels/voxel_grid.hpp>
#include <pathlab/algorithms/voxels/voxel_numbers.hpp>
#include <pathlab/experiments/instance/lazy_problem.hpp>

namespace pathlab::detail {

// Voxels for any search that runs on a LazyGraph. The grid must outlive it.
class LazyVoxels final : public LazyProblem {
 public:
  explicit LazyVoxels(const VoxelGrid& grid);

  const Traits& traits() const override { return traits_; }
  std::unique_ptr<LazyNodes> open(Query query, bool is_timed) const override;

 private:
  class Nodes;

  const VoxelGrid& grid_;
  Traits traits_;
  // Making the table of a VoxelNumbers would take longer than most queries, so it is used again.
  mutable std::mutex mutex_;
  mutable std::vector<VoxelNumbers> spare_numbers_;
};

}  // namespace pathlab::detail
