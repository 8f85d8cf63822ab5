#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

// Grids of three dimensions. They are far too large for stored arcs, or for a label on every voxel.
// VoxelMap says which voxels are blocked, VoxelGrid works out the moves, and VoxelNumbers gives
// room for labels to the few voxels that a search meets.
namespace pathlab {

// {x, y, z}, or the difference between two voxels.
using Voxel = std::array<std::int64_t, 3>;

// What a move along one, two and three axes costs. The ratios are within 3e-11 of the square roots
// of 2 and 3.
inline constexpr std::array<Cost, 3> voxel_steps{2'151'016, 3'041'996, 3'725'669};

// Voxel (x, y, z) is number (z * height + y) * width + x. A move needs all voxels of its bounding
// box to be open, so it cuts no edge or corner.
class VoxelMap {
 public:
  // All voxels are open. There are 26 moves, or 6.
  explicit VoxelMap(const Voxel& size, int moves = 26)
      : size_(size), moves_(moves), blocked_(count() / 64 + 1) {}

  const Voxel& size() const { return size_; }
  std::size_t count() const { return static_cast<std::size_t>(size_[0] * size_[1] * size_[2]); }
  int moves() const { return moves_; }

  bool contains(const Voxel& voxel) const {
    const auto within = [&](int axis) { return voxel[axis] >= 0 && voxel[axis] < size_[axis]; };
    return within(0) && within(1) && within(2);
  }
  NodeId node_at(const Voxel& voxel) const {
    return static_cast<NodeId>((voxel[2] * size_[1] + voxel[1]) * size_[0] + voxel[0]);
  }
  Voxel position(NodeId node) const {
    const auto width = static_cast<NodeId>(size_[0]);
    const auto height = static_cast<NodeId>(size_[1]);
    return {node % width, node / width % height, node / width / height};
  }

  void block(NodeId node) { blocked_[node / 64] |= std::uint64_t{1} << node % 64; }
  bool is_blocked(NodeId node) const { return (blocked_[node / 64] >> node % 64 & 1) != 0; }
  bool is_open(const Voxel& voxel) const { return contains(voxel) && !is_blocked(node_at(voxel)); }

  // In rising order.
  void for_each_blocked(auto&& visit) const {
    for (std::size_t word = 0; word < blocked_.size(); ++word) {
      for (std::uint64_t left = blocked_[word]; left != 0; left &= left - 1)
        visit(static_cast<NodeId>(64 * word + std::countr_zero(left)));
    }
  }
  // A bit for each voxel.
  const std::vector<std::uint64_t>& blocked_bits() const { return blocked_; }

 private:
  Voxel size_;
  int moves_;
  std::vector<std::uint64_t> blocked_;
};

}  // namespace pathlab
