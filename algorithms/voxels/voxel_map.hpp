#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <vector>

#include <pathlab/algorithms/voxels/voxel_layout.hpp>

// Grids of three dimensions. They are far too large for stored arcs, or for a label on every voxel.
// VoxelMap says which voxels are open, VoxelGrid works out the moves, and VoxelNumbers gives room
// for labels to the few voxels that a search meets.
namespace pathlab {

// What a move along one, two and three axes costs. The ratios are within 3e-11 of the square roots
// of 2 and 3.
inline constexpr std::array<Cost, 3> voxel_steps{2'151'016, 3'041'996, 3'725'669};

// One bit for each voxel. A move needs all voxels of its bounding box to be open, so it cuts no
// edge or corner.
class VoxelMap {
 public:
  static constexpr std::size_t most_nodes = 2'000'000'000;  // with the border
  static constexpr std::size_t bits_per_read = 56;

  // All voxels are open, and the border is blocked. There are 26 moves, or 6.
  explicit VoxelMap(const Voxel& size, int moves = 26) : layout_(size), moves_(moves) {
    if (layout_.node_count() > most_nodes) throw std::invalid_argument("there are too many voxels");
    open_.resize((layout_.node_count() + layout_.offset({1, 1, 1})) / 8 + 16);
    for_each_row([&](NodeId node, NodeId end) {
      for (; node < end && node % 8 != 0; ++node) open(node);
      std::memset(&open_[node / 8], 0xff, (end - node) / 8);
      for (node += (end - node) / 8 * 8; node < end; ++node) open(node);
    });
  }

  const VoxelLayout& layout() const { return layout_; }
  const Voxel& size() const { return layout_.size(); }
  int moves() const { return moves_; }
  const std::vector<std::uint8_t>& bits() const { return open_; }

  // For a voxel of the map.
  void block(const Voxel& voxel) {
    const NodeId node = layout_.node_at(voxel);
    open_[node / 8] &= ~(1U << node % 8);
  }
  bool is_open(const Voxel& voxel) const {
    return layout_.contains(voxel) && (open_from(layout_.node_at(voxel)) & 1) != 0;
  }
  // Bit i says whether node + i is open, for i below bits_per_read. The node may lie one move past
  // the last.
  std::uint64_t open_from(NodeId node) const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t word = 0;
    std::memcpy(&word, &open_[node / 8], sizeof word);
    return word >> node % 8;
  }

  // Calls visit(first, end) for each row of nodes along x.
  template <class Visit>
  void for_each_row(const Visit& visit) const {
    for (std::int64_t z = 0; z < size()[2]; ++z) {
      for (std::int64_t y = 0; y < size()[1]; ++y)
        visit(layout_.node_at({0, y, z}), layout_.node_at({size()[0], y, z}));
    }
  }
  // The same for each longest stretch of open nodes in a row.
  void for_each_stretch(const auto& visit) const {
    for_each_row([&](NodeId node, NodeId end) {
      while (node < end) {
        const NodeId first = node;
        node = next_blocked(node);
        if (node > first) visit(first, node);
        ++node;
      }
    });
  }
  // Calls visit(voxel) for the map's own, and not for the border.
  void for_each_blocked(const auto& visit) const {
    for_each_row([&](NodeId node, NodeId end) {
      for (node = next_blocked(node); node < end; node = next_blocked(node + 1))
        visit(layout_.position(node));
    });
  }

 private:
  // At this node or after it. The border ends every row.
  NodeId next_blocked(NodeId node) const {
    for (int ahead = 1; ahead > 0; node += ahead)
      ahead = std::countr_one(open_from(node) & ~std::uint64_t{0} >> (64 - bits_per_read));
    return node;
  }

  void open(NodeId node) { open_[node / 8] |= 1U << node % 8; }

  VoxelLayout layout_;
  int moves_;
  std::vector<std::uint8_t> open_;
};

}  // namespace pathlab
