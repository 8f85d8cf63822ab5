#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <pathlab/algorithms/graph/grid_map.hpp>

// The rules of any-angle paths, written a second time and plainly, in integers.
namespace pathlab::detail {

// The top left corner of cell (x, y), or the difference of two.
struct MapCorner {
  std::int64_t x = 0;
  std::int64_t y = 0;

  MapCorner operator-(MapCorner other) const { return {x - other.x, y - other.y}; }
  bool operator==(const MapCorner&) const = default;
};

class PlainSegments {
 public:
  // The map must outlive this. All that lies outside it is blocked.
  explicit PlainSegments(const GridMap& map) : map_(map) {}

  const GridMap& map() const { return map_; }
  bool is_open(std::int64_t x, std::int64_t y) const {
    return x >= 0 && y >= 0 && x < map_.width && y < map_.height &&
           map_.cells[static_cast<std::size_t>(y * map_.width + x)] != Cell::blocked;
  }

  // Whether a segment between two different corners is allowed, apart from what happens at them.
  bool is_clear(MapCorner from, MapCorner to) const;
  // Whether a path may start or end at a corner, with its next corner in this direction.
  bool may_end(MapCorner corner, MapCorner direction) const {
    return !squeezes(corner, {1, 1}, direction);
  }
  // Why this is no path; empty if it is one.
  std::string fault_of(std::span<const MapCorner> path) const;

 private:
  // Whether these two directions leave a corner on different sides of two blocked cells that touch
  // there, on a map that forbids it.
  bool squeezes(MapCorner corner, MapCorner one, MapCorner other) const;

  const GridMap& map_;
};

// In cells.
long double plain_length(std::span<const MapCorner> path);

}  // namespace pathlab::detail
