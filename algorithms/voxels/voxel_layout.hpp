#pragma once

#include <array>
#include <cstdint>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab {

// {x, y, z}, or the difference between two voxels.
using Voxel = std::array<std::int64_t, 3>;

// Numbers the voxels of a box and of a border around it, with x running fastest. So every real
// voxel has 26 neighbours to look at.
class VoxelLayout {
 public:
  // A row is a whole number of runs, so nodes with one x have one place in their runs.
  static constexpr NodeId run = 16;

  explicit VoxelLayout(const Voxel& size)
      : size_(size),
        row_((size[0] + 2 + run - 1) / run * run),
        layer_(row_ * (size[1] + 2)),
        per_row_(~std::uint64_t{0} / static_cast<std::uint64_t>(row_) + 1),
        per_layer_(~std::uint64_t{0} / static_cast<std::uint64_t>(layer_) + 1) {}

  const Voxel& size() const { return size_; }
  // With the border.
  std::size_t node_count() const { return static_cast<std::size_t>(layer_ * (size_[2] + 2)); }
  bool contains(const Voxel& voxel) const {
    const auto within = [&](int axis) { return voxel[axis] >= 0 && voxel[axis] < size_[axis]; };
    return within(0) && within(1) && within(2);
  }

  // What a step adds to a node's number, modulo 2^32.
  NodeId offset(const Voxel& step) const {
    return static_cast<NodeId>(step[2] * layer_ + step[1] * row_ + step[0]);
  }
  NodeId node_at(const Voxel& voxel) const { return offset(voxel) + offset({1, 1, 1}); }
  Voxel position(NodeId node) const {
    const std::int64_t z = quotient(node, per_layer_);
    const std::int64_t in_layer = node - z * layer_;
    const std::int64_t y = quotient(in_layer, per_row_);
    return {in_layer - y * row_ - 1, y - 1, z - 1};
  }

 private:
  // Multiplying by a reciprocal is faster than dividing, and is exact for all 32-bit numbers.
  static std::int64_t quotient(std::int64_t number, std::uint64_t reciprocal) {
    return static_cast<std::int64_t>(
        (detail::UnsignedWide{reciprocal} * static_cast<std::uint64_t>(number)) >> 64);
  }

  Voxel size_;
  std::int64_t row_;
  std::int64_t layer_;
  std::uint64_t per_row_;
  std::uint64_t per_layer_;
};

}  // namespace pathlab
