#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <pathlab/algorithms/graph/grid.hpp>

// Any-angle search. A path is a list of the corners of cells, joined by straight segments. A
// segment may run along a wall, but not through a blocked cell, nor between two that share an edge.
// Nor may a path pass through a pinch, where just two blocked cells touch at a corner, unless the
// map allows squeezing. A query's end is the top left corner of an open cell, and at a pinch it
// belongs to that cell.
namespace pathlab {

// What an any-angle search is given. Corner (x, y) is the top left one of cell (x, y), so x runs
// from 0 to the width and y from 0 to the height.
class CornerMap {
 public:
  // What a length of 1 costs, and a length of the square root of 2 to within 2e-9 of a unit. So a
  // path along eight directions has the same cost, whether it is summed in steps or measured whole.
  static constexpr Cost unit = Cost{2} * 543'339'720;
  static constexpr Cost diagonal = Cost{2} * 768'398'401;

  // is_open(x, y) is asked once of each cell.
  CornerMap(std::uint32_t width, std::uint32_t height, bool squeeze, auto&& is_open)
      : width_(width),
        height_(height),
        squeeze_(squeeze),
        layout_(width + 1),
        open_(std::size_t{layout_.stride()} * (height + 3)) {
    for (std::uint32_t y = 0; y < height; ++y) {
      for (std::uint32_t x = 0; x < width; ++x) open_[node_at(x, y)] = is_open(x, y) ? 1 : 0;
    }
  }

  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }
  bool squeeze() const { return squeeze_; }
  std::size_t bytes() const { return detail::allocated_bytes(open_); }

  // Corners are numbered row by row, with a border of unused numbers.
  std::size_t node_count() const { return open_.size(); }
  std::uint32_t stride() const { return layout_.stride(); }
  NodeId node_at(std::int64_t x, std::int64_t y) const {
    return static_cast<NodeId>((y + 1) * stride() + x + 1);
  }
  std::array<std::int64_t, 2> position(NodeId corner) const { return layout_.position(corner); }

  // Of a cell, which may be one step outside the map, where all are blocked.
  bool open(std::int64_t x, std::int64_t y) const { return open(node_at(x, y)); }
  // Of the cell to the south-east of a corner.
  bool open(NodeId corner) const { return open_[corner] != 0; }

  // In cells.
  double distance(NodeId from, NodeId to) const {
    return std::sqrt(static_cast<double>(squared_distance(from, to)));
  }

  // The cost of an answer: the path's length, rounded once. With the digits of a long double, paths
  // of equal length all but never round differently.
  Cost cost_of(std::span<const NodeId> path) const {
    long double length = 0;
    for (std::size_t end = 1; end < path.size(); ++end)
      length += std::sqrt(static_cast<long double>(squared_distance(path[end - 1], path[end])));
    return std::llround(length * unit);
  }

 private:
  std::int64_t squared_distance(NodeId from, NodeId to) const {
    const auto [from_x, from_y] = position(from);
    const auto [to_x, to_y] = position(to);
    return (to_x - from_x) * (to_x - from_x) + (to_y - from_y) * (to_y - from_y);
  }

  std::uint32_t width_;
  std::uint32_t height_;
  bool squeeze_;
  GridLayout layout_;
  std::vector<std::uint8_t> open_;
};

}  // namespace pathlab
