#pragma once

#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include <pathlab/algorithms/any_angle/corner_map.hpp>

namespace pathlab {
namespace detail {

// A pinch that no path may pass through.
inline bool is_shut_pinch(const CornerMap& map, NodeId corner) {
  const NodeId above = corner - map.stride();
  return !map.squeeze() && map.open(corner) == map.open(above - 1) &&
         map.open(corner - 1) == map.open(above) && map.open(corner) != map.open(above);
}

// Along a row or a column, whose corners are `step` apart. The cells on the two sides of the edge
// after a corner are numbered `across` apart.
inline bool sees_along_edges(const CornerMap& map, NodeId first, NodeId last, NodeId step,
                             NodeId across) {
  for (NodeId corner = first; corner != last; corner += step) {
    if (!map.open(corner) && !map.open(corner - across)) return false;
    if (corner != first && is_shut_pinch(map, corner)) return false;
  }
  return true;
}

// Walks through the cells of a segment that goes `right` and `down`, neither of which is 0.
inline bool sees_across_cells(const CornerMap& map, NodeId from, std::int64_t right,
                              std::int64_t down) {
  const std::int64_t wide = std::abs(right);
  const std::int64_t high = std::abs(down);
  // These are added modulo 2^32.
  const NodeId sideways = right > 0 ? 1 : NodeId{0} - 1;
  const NodeId onward = down > 0 ? map.stride() : NodeId{0} - map.stride();
  NodeId cell = from + (right > 0 ? 0 : sideways) + (down > 0 ? 0 : onward);
  const auto last = static_cast<NodeId>(cell + (wide - 1) * sideways + (high - 1) * onward);
  // Negative if the segment leaves the cell through its side, and 0 if through a corner.
  for (std::int64_t gap = high - wide; map.open(cell);) {
    if (cell == last) return true;
    if (gap == 0 && !map.squeeze() && !map.open(cell + sideways) && !map.open(cell + onward)) break;
    cell += (gap <= 0 ? sideways : 0) + (gap >= 0 ? onward : 0);
    gap += (gap <= 0 ? high : 0) - (gap >= 0 ? wide : 0);
  }
  return false;
}

}  // namespace detail

// Whether a segment may join two corners. A shut pinch sees only into its own cell, as a query's
// end does. No shortest path turns at one, so searches lose nothing by that.
inline bool sees(const CornerMap& map, NodeId from, NodeId to) {
  if (from > to) std::swap(from, to);
  const auto [from_x, from_y] = map.position(from);
  const auto [to_x, to_y] = map.position(to);
  if (from == to) return true;
  // Seen from `to`, the other corner is above it or to its left.
  if (detail::is_shut_pinch(map, to)) return false;
  if (detail::is_shut_pinch(map, from) && (!map.open(from) || to_x < from_x)) return false;
  if (from_y == to_y) return detail::sees_along_edges(map, from, to, 1, map.stride());
  if (from_x == to_x) return detail::sees_along_edges(map, from, to, map.stride(), 1);
  return detail::sees_across_cells(map, from, to_x - from_x, to_y - from_y);
}

// The eight moves between corners, as a graph for any search, with the map's own node numbers.
inline Grid corner_grid(const CornerMap& map) {
  std::vector<std::uint8_t> legal(map.node_count());
  for (std::int64_t y = 0; y <= map.height(); ++y) {
    for (std::int64_t x = 0; x <= map.width(); ++x) {
      for (std::size_t move = 0; move < Grid::moves.size(); ++move) {
        const std::int64_t next_x = x + Grid::moves[move].dx;
        const std::int64_t next_y = y + Grid::moves[move].dy;
        if (next_x < 0 || next_y < 0 || next_x > map.width() || next_y > map.height()) continue;
        if (sees(map, map.node_at(x, y), map.node_at(next_x, next_y)))
          legal[map.node_at(x, y)] |= 1U << move;
      }
    }
  }
  return {{.width = map.width() + 1,
           .height = map.height() + 1,
           .straight = CornerMap::unit,
           .diagonal = CornerMap::diagonal},
          std::move(legal)};
}

}  // namespace pathlab
