#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <pathlab/algorithms/graph/graph.hpp>
#include <pathlab/algorithms/voxels/voxel_map.hpp>

namespace pathlab {

// An implicit graph, which works out a voxel's moves from the bits of its neighbours.
class VoxelGrid {
 public:
  // The cheapest moves come first: 6 along one axis, 12 along two and 8 along three.
  static constexpr int most_moves = 26;
  static constexpr int axes_of(int move) { return 1 + int{move >= 6} + int{move >= 18}; }
  static constexpr Cost cost_of(int move) { return voxel_steps[axes_of(move) - 1]; }
  // Where each move ends, among the 27 places of the cube around a node, with x running fastest.
  static constexpr std::array<int, most_moves> places{
      4, 10, 12, 14, 16, 22, 1, 3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 25, 0, 2, 6, 8, 18, 20, 24, 26};
  static constexpr Voxel step_of(int move) { return step_to(places[move]); }

  // The map must outlive it.
  explicit VoxelGrid(const VoxelMap& map) : map_(map) {
    for (int move = 0; move < most_moves; ++move) offsets_[move] = layout().offset(step_of(move));
    for (int row = 0; row < 9; ++row) row_offsets_[row] = layout().offset(step_to(3 * row));
    find_barred_moves();
    count_nodes_and_arcs();
    const Cost dearest = cost_of(map.moves() - 1);
    costs_ = {.cheapest = cost_of(0),
              .typical = cost_of(map.moves() / 2),
              .dearest = dearest,
              .path_bound = dearest * static_cast<Cost>(open_count_ + 1),
              .mean_degree = std::max(1.0, static_cast<double>(arc_count_) /
                                               std::max(1.0, static_cast<double>(open_count_)))};
  }

  const VoxelMap& map() const { return map_; }
  const VoxelLayout& layout() const { return map_.layout(); }
  std::size_t node_count() const { return layout().node_count(); }
  std::size_t open_count() const { return open_count_; }
  std::size_t arc_count() const { return arc_count_; }
  static bool directed() { return false; }
  const CostProfile& costs() const { return costs_; }

  NodeId neighbour(NodeId node, int move) const { return node + offsets_[move]; }
  // The first node in one of the nine rows of the cube around a node.
  NodeId row_start(NodeId node, int row) const { return node + row_offsets_[row]; }

  // Bit i is for move i. The node must not be in the border.
  unsigned legal_moves(NodeId node) const {
    unsigned legal = (1U << map_.moves()) - 1;
#pragma GCC unroll 9
    for (int row = 0; row < 9; ++row)
      legal &= ~barred_[row][map_.open_from(row_start(node, row)) % 8];
    return legal;
  }

  void for_each_arc(Side /*side*/, NodeId node, auto&& visit) const {
    for (unsigned left = legal_moves(node); left != 0; left &= left - 1) {
      const int move = std::countr_zero(left);
      visit(neighbour(node, move), cost_of(move));
    }
  }

 private:
  static constexpr Voxel step_to(int place) {
    return {place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1};
  }

  // A blocked voxel bars a move if, on each axis, it is level with the move's start or its end.
  void find_barred_moves() {
    const auto is_level = [](std::int64_t place, std::int64_t end) {
      return place == 0 || place == end;
    };
    for (int place = 0; place < 27; ++place) {
      unsigned barred = 0;
      for (int move = 0; move < most_moves; ++move)
        barred |= unsigned{std::ranges::equal(step_to(place), step_of(move), is_level)} << move;
      for (int open = 0; open < 8; ++open)
        barred_[place / 3][open] |= (open >> place % 3) % 2 == 0 ? barred : 0;
    }
  }

  // Each open pair of voxels has 2 arcs, each open square 4 more, and each open cube 8 more.
  void count_nodes_and_arcs() {
    const NodeId x = 1;
    const NodeId y = layout().offset({0, 1, 0});
    const NodeId z = layout().offset({0, 0, 1});
    const auto count = [](std::uint64_t bits) {
      return static_cast<std::size_t>(std::popcount(bits << (64 - VoxelMap::bits_per_read)));
    };
    for (NodeId node = 0; node < node_count(); node += VoxelMap::bits_per_read) {
      const auto at = [&](NodeId offset) { return map_.open_from(node + offset); };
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
  std::array<NodeId, most_moves> offsets_{};  // added modulo 2^32
  std::array<NodeId, 9> row_offsets_{};
  // By row of the cube, and by which of its three voxels are open.
  std::array<std::array<unsigned, 8>, 9> barred_{};
  std::size_t open_count_ = 0;
  std::size_t arc_count_ = 0;
  CostProfile costs_;
};

}  // namespace pathlab
