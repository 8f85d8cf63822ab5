#pragma once

#include <array>
#include <bit>
#include <stdexcept>
#include <utility>
#include <vector>

#include <pathlab/algorithms/graph/graph.hpp>
#include <pathlab/algorithms/graph/grid_map.hpp>

namespace pathlab {

// Numbers the cells of a grid that has a border of blocked cells, so that every real cell has
// eight neighbours to look at.
class GridLayout {
 public:
  explicit GridLayout(std::uint32_t width)
      : stride_(width + 2), reciprocal_(~std::uint64_t{0} / stride_ + 1) {}

  std::uint32_t stride() const { return stride_; }
  NodeId node_at(std::uint32_t x, std::uint32_t y) const { return (y + 1) * stride_ + x + 1; }
  // The cell's {x, y}. Multiplying by the reciprocal is faster than dividing, and is exact for all
  // 32-bit numbers.
  std::array<std::int64_t, 2> position(NodeId node) const {
    const auto row = static_cast<std::int64_t>((detail::UnsignedWide{reciprocal_} * node) >> 64);
    return {node - row * stride_ - 1, row - 1};
  }

 private:
  std::uint32_t stride_;
  std::uint64_t reciprocal_;
};

// An implicit graph: one byte for each cell says which of its moves are legal.
class Grid {
 public:
  struct Move {
    int dx;
    int dy;
  };
  // The straight moves come first.
  static constexpr std::array<Move, 8> moves{
      {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

  using MoveCosts = std::array<Cost, moves.size()>;

  explicit Grid(const GridMap& map) : Grid(map, find_legal_moves(map)) {}

  // For other rules than the map's. `legal` has a set of moves for each node of the layout.
  Grid(const GridMap& map, std::vector<std::uint8_t> legal)
      : layout_(map.width),
        move_count_(map.moves),
        directed_(map.directed()),
        dropped_bits_(map.dropped_bits),
        legal_(std::move(legal)) {
    for (std::size_t move = 0; move < moves.size(); ++move) {
      offsets_[move] = offset_of(move, layout_);
      steps_[move] = move < 4 ? map.straight : map.diagonal;
    }
    // The backward side leaves the cell that the move enters.
    if (directed_) own_halves_ = {0, 2};
    if (!map.terrain.empty()) terrain_ = with_border(map.terrain, map);
    for (const std::uint8_t chosen : legal_) arc_count_ += std::popcount(chosen);
    costs_ = profile_costs(*this);
  }

  std::size_t node_count() const { return legal_.size(); }
  std::size_t arc_count() const { return arc_count_; }
  bool directed() const { return directed_; }
  const CostProfile& costs() const { return costs_; }
  std::size_t bytes() const { return detail::allocated_bytes(legal_, terrain_); }
  const GridLayout& layout() const { return layout_; }

  int move_count() const { return move_count_; }
  bool has_terrain() const { return !terrain_.empty(); }
  // What a move costs without terrain.
  Cost step_cost(int move) const { return steps_[move]; }
  NodeId neighbour(NodeId node, int move) const { return node + offsets_[move]; }

  // Sets of moves have bit i for moves[i].
  unsigned legal_moves(NodeId node) const { return legal_[node]; }

  // What each move costs without terrain.
  const MoveCosts& step_costs() const { return steps_; }

  // The same with terrain, for a node that is not in the border. Working out all eight without a
  // branch is faster than skipping the illegal ones.
  MoveCosts terrain_costs(Side side, NodeId node) const {
    const Cost* const here = terrain_.data() + node;
    const std::ptrdiff_t stride = layout_.stride();
    const Cost own_halves = own_halves_[side];
    MoveCosts costs;
#pragma GCC unroll 8
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const Cost half = steps_[move / 4 * 4] >> 1;
      const Cost own = half * own_halves * *here + (Cost{1} << dropped_bits_) - 1;
      const Cost other = half * (2 - own_halves) * here[moves[move].dy * stride + moves[move].dx];
      costs[move] = (own + other) >> dropped_bits_;
    }
    return costs;
  }

  void for_each_move(NodeId node, unsigned chosen, const MoveCosts& costs, auto&& visit) const {
    for (; chosen != 0; chosen &= chosen - 1) {
      const int move = std::countr_zero(chosen);
      visit(node + offsets_[move], costs[move]);
    }
  }

  void for_each_arc(Side side, NodeId node, auto&& visit) const {
    MoveCosts own;
    const bool varies = has_terrain() && legal_[node] != 0;
    if (varies) own = terrain_costs(side, node);
    for_each_move(node, legal_[node], varies ? own : steps_, visit);
  }

 private:
  static NodeId offset_of(std::size_t move, const GridLayout& layout) {
    return static_cast<NodeId>(moves[move].dy) * layout.stride() +
           static_cast<NodeId>(moves[move].dx);
  }

  template <class Item>
  static std::vector<Item> with_border(const std::vector<Item>& items, const GridMap& map) {
    const std::size_t padded = (std::size_t{map.width} + 2) * (std::size_t{map.height} + 2);
    if (padded >= no_node || items.size() != std::size_t{map.width} * map.height) {
      throw std::invalid_argument("the grid is too large, or its cells do not match its size");
    }
    const GridLayout layout(map.width);
    std::vector<Item> result(padded);
    for (std::uint32_t y = 0; std::size_t{y} * map.width < items.size(); ++y) {
      std::copy_n(&items[std::size_t{y} * map.width], map.width, &result[layout.node_at(0, y)]);
    }
    return result;
  }

  static std::vector<std::uint8_t> find_legal_moves(const GridMap& map) {
    const std::vector<Cell> cells = with_border(map.cells, map);
    const GridLayout layout(map.width);
    std::vector<std::uint8_t> legal(cells.size());
    for (NodeId node = 0; node < cells.size(); ++node) {
      if (cells[node] == Cell::blocked) continue;
      unsigned alike = 0;
      for (int move = 0; move < map.moves; ++move) {
        alike |= unsigned{cells[node + offset_of(move, layout)] == cells[node]} << move;
      }
      // Diagonal move 4 + i lies between straight moves i and i + 1.
      const unsigned straight = alike & 15;
      const unsigned following = straight >> 1 | straight << 3;
      const unsigned passable = map.corner_cutting == CornerCutting::never    ? straight & following
                                : map.corner_cutting == CornerCutting::single ? straight | following
                                                                              : 15;
      legal[node] = static_cast<std::uint8_t>(straight | (alike & passable << 4));
    }
    return legal;
  }

  GridLayout layout_;
  int move_count_;
  bool directed_;
  int dropped_bits_;
  std::array<NodeId, 8> offsets_{};  // added modulo 2^32
  MoveCosts steps_{};
  // By side: how many halves of a move are charged at the factor of the node that is expanded.
  std::array<Cost, 2> own_halves_{1, 1};
  std::vector<std::uint8_t> legal_;
  std::vector<Cost> terrain_;
  std::size_t arc_count_ = 0;
  CostProfile costs_;
};

}  // namespace pathlab
