#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include <pathlab/algorithms/heuristics/heuristic.hpp>
#include <pathlab/algorithms/voxels/voxel_layout.hpp>

namespace pathlab {

// The distance on an empty map where moves along one, two and three axes have the given costs. With
// voxel_steps that is the octile distance of three dimensions. Costs in the ratio 1 : 2 : 3 give
// the Manhattan distance, and equal ones Chebyshev's.
class VoxelDistance {
 public:
  VoxelDistance(const VoxelLayout& layout, const std::array<Cost, 3>& steps)
      : layout_(layout), extras_{steps[0], steps[1] - steps[0], steps[2] - steps[1]} {}

  void aim(NodeId goal, Side /*side*/) { goal_ = layout_.position(goal); }
  Cost operator()(NodeId node) const { return at(layout_.position(node)); }
  Cost at(const Voxel& voxel) const { return across(from_goal(voxel)); }

  Voxel from_goal(const Voxel& voxel) const {
    return {voxel[0] - goal_[0], voxel[1] - goal_[1], voxel[2] - goal_[2]};
  }
  Cost across(const Voxel& offset) const {
    const Cost x = std::abs(offset[0]);
    const Cost y = std::abs(offset[1]);
    const Cost z = std::abs(offset[2]);
    const Cost longest = std::max(x, std::max(y, z));
    const Cost shortest = std::min(x, std::min(y, z));
    return extras_[0] * longest + extras_[1] * (x + y + z - longest - shortest) +
           extras_[2] * shortest;
  }

 private:
  VoxelLayout layout_;
  std::array<Cost, 3> extras_;  // what each further axis adds to a move's cost
  Voxel goal_{};
};

// The straight line, times a cost for each voxel's width.
class VoxelLine {
 public:
  VoxelLine(const VoxelLayout& layout, double scale) : layout_(layout), scale_(scale) {}

  void aim(NodeId goal, Side /*side*/) { goal_ = layout_.position(goal); }
  Cost operator()(NodeId node) const {
    const Voxel voxel = layout_.position(node);
    std::int64_t square = 0;
    for (int axis = 0; axis < 3; ++axis)
      square += (voxel[axis] - goal_[axis]) * (voxel[axis] - goal_[axis]);
    return static_cast<Cost>(scale_ * std::sqrt(static_cast<double>(square)));
  }

 private:
  VoxelLayout layout_;
  double scale_;
  Voxel goal_{};
};

}  // namespace pathlab
