#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include <pathlab/algorithms/any_angle/packed_rows.hpp>

namespace pathlab::detail {

// The direction of a ray within its quadrant: columns per row, in fixed point and rounded down. Two
// different directions on a map with sides below 2^20 differ by more than 2^-40. So they get
// different numbers, and comparing those is exact.
using Slope = std::int64_t;
inline constexpr int slope_bits = 40;
inline constexpr std::uint32_t longest_side = (1U << slope_bits / 2) - 1;
inline constexpr Slope horizontal = Slope{1} << 61;

inline Slope slope_of(std::int64_t columns, std::int64_t rows) {
  return rows == 0 ? horizontal : (columns << slope_bits) / rows;
}

// The rays from one corner with slopes in [low, end), which have come this many rows unhindered.
// They cross that row in an interval. No cone holds a vertical or a horizontal ray.
struct Cone {
  Slope low = 1;
  Slope end = horizontal;
  std::int32_t row = 0;
  Quadrant quadrant = 0;

  // The first and last cell of the next row that the rays touch.
  std::int64_t first_cell() const { return std::max<Slope>(low * row - 1, 0) >> slope_bits; }
  std::int64_t last_cell() const { return (end * (row + 1) - 1) >> slope_bits; }
};

// Finds the turning corners that a corner sees, by casting shadows row by row. It reports only
// those that a ray can pass, since no shortest path goes on from the others. A ray ends at the
// first such corner, and a path that goes straight on does so with a new ray from there. That way
// no ray slips through a pinch, and n corners in a line have n pairs to join, not n squared.
//
// Each `see` below is called with the number of a turning corner.
class Scanner {
 public:
  explicit Scanner(const CornerMap& map) : map_(map), rows_(map), corners_(map) {
    if (std::max(map.width(), map.height()) > longest_side)
      throw std::length_error("optimal any-angle search needs a map with sides below 1,048,576");
  }

  const CornerMap& map() const { return map_; }
  const TurningCorners& corners() const { return corners_; }
  std::size_t bytes() const { return rows_.bytes() + corners_.bytes(); }

  // Whether a ray from one corner gets to another. Either may be the end of a query.
  bool reaches(Corner from, Corner to) const {
    const std::int64_t dx = to.x - from.x;
    const std::int64_t dy = to.y - from.y;
    if ((dx < 0 || dy < 0) && is_shut_in(from)) return false;
    if ((dx > 0 || dy > 0) && is_shut_in(to)) return false;
    const Quadrant quadrant = (dx > 0 ? eastward : 0) | (dy > 0 ? southward : 0);
    if (dx == 0 || dy == 0) return walk(from, quadrant, dx == 0, std::abs(dx + dy)) == node_at(to);
    const View view = rows_.view(from, quadrant);
    const Slope slope = slope_of(std::abs(dx), std::abs(dy));
    for (Cone ray{slope, slope + 1}; ray.row < std::abs(dy); ++ray.row) {
      const std::int64_t last = std::min(ray.last_cell(), std::abs(dx) - 1);
      if (view.next_blocked(ray.first_cell(), last, ray.row) <= last) return false;
    }
    return true;
  }

  // Starts the rays from an end of a query: follows those along the axes, and gives the others to
  // `cast` as cones.
  void look_around(Corner from, auto&& see, auto&& cast) const {
    const bool shut_in = is_shut_in(from);
    for (Quadrant quadrant = shut_in ? eastward | southward : 0; quadrant < 4; ++quadrant) {
      cast(Cone{.quadrant = quadrant});
      if (quadrant != 0 && quadrant != (eastward | southward)) continue;
      look_along(from, quadrant, true, see);
      look_along(from, quadrant, false, see);
    }
  }

  // The same for the rays by which a path may leave a turning corner.
  void look_beyond(Corner from, const Turn& turn, auto&& see, auto&& cast) const {
    const Slope straight = slope_of(turn.across, turn.along);
    const Slope least = turn.steeper ? 0 : straight;
    const Slope most = turn.flatter ? horizontal : straight;
    if (least == 0) look_along(from, turn.quadrant, true, see);
    if (most == horizontal) look_along(from, turn.quadrant, false, see);
    const Cone cone{std::max<Slope>(least, 1), std::min(most + 1, horizontal), 0, turn.quadrant};
    if (cone.low < cone.end) cast(cone);
  }

  // Follows the vertical or the horizontal edge of a quadrant.
  void look_along(Corner from, Quadrant quadrant, bool vertical, auto&& see) const {
    const NodeId stop = walk(from, quadrant, vertical, longest_side);
    if (stop != no_node && corners_.contains(stop)) see(corners_.number_of(stop));
  }

  // Moves a cone on from row to row until it is all in shadow, until obstacles split it, or up to
  // `last_row`. What is left of it then goes to `cast`.
  void sweep(Corner from, Cone cone, std::int64_t last_row, auto&& see, auto&& cast) const {
    const View view = rows_.view(from, cone.quadrant);
    const bool east = (cone.quadrant & eastward) != 0;
    const std::int64_t border = east ? map_.width() - from.x : from.x;
    const std::int64_t column_step = east ? 1 : -1;
    const std::int64_t row_step =
        ((cone.quadrant & southward) != 0 ? 1 : -1) * std::int64_t{map_.stride()};
    const auto node = [&, root = node_at(from)](std::int64_t column, std::int64_t row) {
      return static_cast<NodeId>(root + column * column_step + row * row_step);
    };
    for (bool split = false; !split; ++cone.row) {
      const std::int32_t row = cone.row;
      if (row == last_row) return cast(cone);
      const std::int64_t last = std::min(cone.last_cell(), border);
      std::int64_t wall = view.next_blocked(cone.first_cell(), last, row);
      if (wall > last) [[likely]]
        continue;

      // Blocked cells from `wall` up to `gap` cast a shadow from the far corner of the first to the
      // near corner of the last. `lit` is the latest part of the cone between two shadows.
      Cone lit{0, 0, row + 1, cone.quadrant};
      const auto light = [&](Slope end) {
        if (cone.low >= end) return;
        split = lit.end != 0;
        if (split) cast(lit);
        lit.low = cone.low;
        lit.end = end;
      };
      while (wall <= last) {
        if (wall << slope_bits >= cone.low * (row + 1)) {
          if (corners_.contains(node(wall, row + 1))) see(corners_.number_of(node(wall, row + 1)));
          light(slope_of(wall, row + 1));
        }
        const std::int64_t gap = view.next_open(wall, last, row);
        if (gap > last || gap << slope_bits >= cone.end * row) {
          cone.low = cone.end;
          break;
        }
        see(corners_.number_of(node(gap, row)));
        cone.low = slope_of(gap, row) + 1;
        wall = view.next_blocked(gap, last, row);
      }
      light(cone.end);
      if (lit.end == 0) return;
      if (split) cast(lit);
      cone.low = lit.low;
      cone.end = lit.end;
    }
  }

  // Sweeps these cones and all their parts, which leaves the list empty.
  void sweep_all(Corner from, std::vector<Cone>& cones, auto&& see) const {
    while (!cones.empty()) {
      const Cone cone = cones.back();
      cones.pop_back();
      sweep(from, cone, map_.height() + 1, see, [&](const Cone& part) { cones.push_back(part); });
    }
  }

 private:
  NodeId node_at(Corner corner) const { return map_.node_at(corner.x, corner.y); }

  // True of a query's end at a pinch that cannot be passed. It sees only to the south-east.
  bool is_shut_in(Corner corner) const {
    const View view = rows_.view(corner, eastward | southward);
    return !map_.squeeze() && view.blocked(-1, 0) && view.blocked(0, -1) && !view.blocked(-1, -1);
  }

  // Goes along an axis until the cells on either side change, but for at most `most` steps. Gives
  // the corner where it stops, or no_node if it cannot start.
  NodeId walk(Corner from, Quadrant quadrant, bool vertical, std::int64_t most) const {
    const View view = rows_.view(from, quadrant);
    const auto walls = [&](std::int64_t step) {
      return vertical ? 2 * view.blocked(-1, step) + view.blocked(0, step)
                      : 2 * view.blocked(step, -1) + view.blocked(step, 0);
    };
    const int first = walls(0);
    if (first == 3) return no_node;
    std::int64_t steps = 1;
    while (steps < most && walls(steps) == first) ++steps;
    if ((quadrant & (vertical ? southward : eastward)) == 0) steps = -steps;
    return vertical ? map_.node_at(from.x, from.y + steps) : map_.node_at(from.x + steps, from.y);
  }

  const CornerMap& map_;
  PackedRows rows_;
  TurningCorners corners_;
};

}  // namespace pathlab::detail
