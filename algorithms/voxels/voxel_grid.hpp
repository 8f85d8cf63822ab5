#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <vector>

#include <pathlab/algorithms/graph/graph.hpp>
#include <pathlab/algorithms/voxels/voxel_map.hpp>

namespace pathlab {

// Numbers the voxels of a map that has a border of blocked ones, so that every real voxel has 26
// neighbours to look at.
class VoxelLayout {
 public:
  explicit VoxelLayout(const Voxel& size)
      : row_(size[0] + 2),
        layer_(row_ * (size[1] + 2)),
        count_(static_cast<std::size_t>(layer_ * (size[2] + 2))),
        per_row_(~std::uint64_t{0} / static_cast<std::uint64_t>(row_) + 1),
        per_layer_(~std::uint64_t{0} / static_cast<std::uint64_t>(layer_) + 1) {}

  std::size_t count() const { return count_; }
  // What a step adds to a node's number, modulo 2^32.
  NodeId offset(const Voxel& step) const {
    return static_cast<NodeId>(step[2] * layer_ + step[1] * row_ + step[0]);
  }
  NodeId node_at(const Voxel& voxel) const { return offset(voxel) + offset({1, 1, 1}); }
  // Multiplying by a reciprocal is faster than dividing, and is exact for all 32-bit numbers.
  Voxel position(NodeId node) const {
    const auto quotient = [](std::int64_t number, std::uint64_t reciprocal) {
      return static_cast<std::int64_t>(
          (detail::UnsignedWide{reciprocal} * static_cast<std::uint64_t>(number)) >> 64);
    };
    const std::int64_t z = quotient(node, per_layer_);
    const std::int64_t in_layer = node - z * layer_;
    const std::int64_t y = quotient(in_layer, per_row_);
    return {in_layer - y * row_ - 1, y - 1, z - 1};
  }

 private:
  std::int64_t row_;
  std::int64_t layer_;
  std::size_t count_;
  std::uint64_t per_row_;
  std::uint64_t per_layer_;
};

// An implicit graph, which works out a voxel's moves from one bit for each of its neighbours.
class VoxelGrid {
 public:
  // Move i goes to the i-th voxel of the cube around a node, with x running fastest. So move 13
  // goes nowhere. Sets of moves have bit i for move i.
  static constexpr int cube = 27;
  static constexpr Voxel step_of(int move) {
    return {move % 3 - 1, move / 3 % 3 - 1, move / 9 - 1};
  }
  static constexpr int axes_of(int move) {
    return int{move % 3 != 1} + int{move / 3 % 3 != 1} + int{move / 9 != 1};
  }
  // The order in which moves are tried: the cheapest first.
  static constexpr std::array<int, 26> order{4,  10, 12, 14, 16, 22, 1, 3, 5, 7,  9,  11, 15,
                                             17, 19, 21, 23, 25, 0,  2, 6, 8, 18, 20, 24, 26};

  // The map must outlive it.
  explicit VoxelGrid(const VoxelMap& map) : map_(map), layout_(map.size()) {
    if (layout_.count() >= no_node / 2) throw std::invalid_argument("there are too many voxels");
    for (int index = 0; index < map.moves(); ++index) allowed_ |= 1U << order[index];
    for (int move = 0; move < cube; ++move) offsets_[move] = layout_.offset(step_of(move));
    mark_open_voxels();
    count_nodes_and_arcs();
    const Cost dearest = map.moves() == 6 ? voxel_steps[0] : voxel_steps[2];
    costs_ = {.cheapest = voxel_steps[0],
              .typical = std::min(dearest, voxel_steps[1]),
              .dearest = dearest,
              .path_bound = dearest * static_cast<Cost>(open_count_ + 1),
              .mean_degree = static_cast<double>(std::max<std::size_t>(arc_count_, 1)) /
                             static_cast<double>(std::max<std::size_t>(open_count_, 1))};
  }

  const VoxelMap& map() const { return map_; }
  const VoxelLayout& layout() const { return layout_; }
  std::size_t node_count() const { return layout_.count(); }
  std::size_t open_count() const { return open_count_; }
  std::size_t arc_count() const { return arc_count_; }
  static bool directed() { return false; }
  const CostProfile& costs() const { return costs_; }
  std::size_t bytes() const { return detail::allocated_bytes(open_); }

  NodeId neighbour(NodeId node, int move) const { return node + offsets_[move]; }

  // For a node that is not in the border.
  unsigned legal_moves(NodeId node) const {
    unsigned open = 0;
#pragma GCC unroll 9
    for (int move = 0; move < cube; move += 3)
      open |= static_cast<unsigned>(bits_from(neighbour(node, move)) & 7) << move;
    // A blocked voxel that is level with the node on an axis also bars the two moves that go beside
    // it on that axis. Each mask has the cube's middle layer across one axis.
    unsigned barred = ~open;
    const auto spread = [&](unsigned middle, int stride) {
      barred |= (barred & middle) << stride | (barred & middle) >> stride;
    };
    spread(0222222222, 1);
    spread(0070070070, 3);
    spread(0000777000, 9);
    return allowed_ & ~barred;
  }

  void for_each_arc(Side /*side*/, NodeId node, auto&& visit) const {
    const unsigned legal = legal_moves(node);
#pragma GCC unroll 26
    for (const int move : order) {
      if ((legal >> move & 1) != 0) visit(neighbour(node, move), voxel_steps[axes_of(move) - 1]);
    }
  }

 private:
  static constexpr std::size_t bits_per_read = 56;

  // Bit i says whether node + i is open, for i below bits_per_read.
  std::uint64_t bits_from(std::size_t node) const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &open_[node / 8], sizeof bits);
    return bits >> node % 8;
  }

  void mark_open_voxels() {
    // Counting reads past the last node, by as much as the longest move.
    open_.resize((layout_.count() + neighbour(0, cube - 1)) / 8 + 16);
    const auto flip = [&](std::size_t node) { open_[node / 8] ^= 1U << node % 8; };
    const auto [width, height, depth] = map_.size();
    for (std::int64_t row = 0; row < height * depth; ++row) {
      std::size_t node = layout_.node_at({0, row % height, row / height});
      const std::size_t end = node + static_cast<std::size_t>(width);
      for (; node < end && node % 8 != 0; ++node) flip(node);
      std::memset(&open_[node / 8], 0xff, (end - node) / 8);
      for (node += (end - node) / 8 * 8; node < end; ++node) flip(node);
    }
    map_.for_each_blocked([&](NodeId voxel) { flip(layout_.node_at(map_.position(voxel))); });
  }

  // Each open pair of voxels has 2 arcs, each open square 4 more, and each open cube 8 more.
  void count_nodes_and_arcs() {
    const std::size_t x = 1;
    const std::size_t y = layout_.offset({0, 1, 0});
    const std::size_t z = layout_.offset({0, 0, 1});
    const auto count = [](std::uint64_t bits) {
      return static_cast<std::size_t>(std::popcount(bits << (64 - bits_per_read)));
    };
    for (std::size_t node = 0; node < layout_.count(); node += bits_per_read) {
      const auto at = [&](std::size_t offset) { return bits_from(node + offset); };
      const std::uint64_t along_x = at(0) & at(x);
      const std::uint64_t along_y = at(0) & at(y);
      const std::uint64_t along_z = at(0) & at(z);
      open_count_ += count(at(0));
      arc_count_ += 2 * (count(along_x) + count(along_y) + count(along_z));
      if (map_.moves() == 6) continue;
      const std::uint64_t xy = along_x & along_y & at(x + y);
      const std::uint64_t xz = along_x & along_z & at(x + z);
      const std::uint64_t yz = along_y & along_z & at(y + z);
      arc_count_ += 4 * (count(xy) + count(xz) + count(yz));
      arc_count_ += 8 * count(xy & xz & yz & at(x + y + z));
    }
  }

  const VoxelMap& map_;
  VoxelLayout layout_;
  unsigned allowed_ = 0;
  std::array<NodeId, cube> offsets_{};
  std::vector<std::uint8_t> open_;  // a bit for each node
  std::size_t open_count_ = 0;
  std::size_t arc_count_ = 0;
  CostProfile costs_;
};

}  // namespace pathlab
