#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include <pathlab/algorithms/any_angle/corner_map.hpp>

namespace pathlab {

// Pulls a valid path taut, as one would a string: the result is the shortest path that passes each
// obstacle on the same side.
class TautPath {
 public:
  explicit TautPath(const CornerMap& map) : map_(map) {}

  // The result lasts until the next call.
  std::span<const NodeId> pull(std::span<const NodeId> path) {
    // A run of equal steps is pulled as one segment, which saves a triangle for each.
    waiting_.clear();
    for (std::size_t index = path.size(); index-- > 0;) {
      const bool is_end = index == 0 || index + 1 == path.size();
      if (is_end || side_of(map_.position(path[index - 1]), map_.position(path[index + 1]),
                            map_.position(path[index])) != 0)
        waiting_.push_back(path[index]);
    }
    taut_.clear();
    while (!waiting_.empty()) {
      const NodeId next = waiting_.back();
      if (taut_.size() >= 2 && slackens(taut_[taut_.size() - 2], taut_.back(), next)) {
        taut_.pop_back();
        continue;
      }
      if (taut_.empty() || taut_.back() != next) taut_.push_back(next);
      waiting_.pop_back();
    }
    return taut_;
  }

  std::size_t bytes() const { return detail::allocated_bytes(taut_, waiting_, pegs_); }

 private:
  using Place = std::array<std::int64_t, 2>;

  // Its sign is the side of the line from `from` to `to` on which the place lies.
  static std::int64_t side_of(Place from, Place to, Place place) {
    return (to[0] - from[0]) * (place[1] - from[1]) - (to[1] - from[1]) * (place[0] - from[0]);
  }
  static std::int64_t steps_between(Place from, Place to) {
    return std::abs(to[0] - from[0]) + std::abs(to[1] - from[1]);
  }

  // False if an obstacle holds the string at the bend. Otherwise the string moves in, to the convex
  // hull of what is blocked within the triangle, and that hull's corners wait their turn.
  bool slackens(NodeId before, NodeId at, NodeId after) {
    const Place first = map_.position(before);
    const Place bend = map_.position(at);
    const Place last = map_.position(after);
    const std::int64_t turn = side_of(last, first, bend);
    if (turn == 0) return true;
    find_pegs(turn > 0 ? std::array{last, first, bend} : std::array{first, last, bend});
    if (std::ranges::find(pegs_, bend) != pegs_.end()) return false;
    for (Place from = last;;) {
      Place outermost = first;
      for (const Place peg : pegs_) {
        const std::int64_t outward = side_of(from, outermost, peg) * (turn > 0 ? 1 : -1);
        const bool is_beyond = steps_between(from, peg) ==
                               steps_between(from, outermost) + steps_between(outermost, peg);
        if (outward > 0 || (outward == 0 && is_beyond)) outermost = peg;
      }
      if (outermost == first) return true;
      waiting_.push_back(map_.node_at(outermost[0], outermost[1]));
      from = outermost;
    }
  }

  // Lists the corners, within a triangle and off its first side, of the blocked cells that overlap
  // it. Its inside is on the positive side of each of its sides.
  void find_pegs(const std::array<Place, 3>& triangle) {
    const auto [one, two, bend] = triangle;
    pegs_.clear();
    const auto [top, bottom] = std::minmax({one[1], two[1], bend[1]});
    for (std::int64_t y = top; y < bottom; ++y) {
      const auto [left, right] = columns_in_row(triangle, y);
      for (std::int64_t x = left; x < right; ++x) {
        if (map_.open(x, y)) continue;
        for (const Place peg : {Place{x, y}, {x + 1, y}, {x, y + 1}, {x + 1, y + 1}}) {
          if (side_of(one, two, peg) > 0 && side_of(two, bend, peg) >= 0 &&
              side_of(bend, one, peg) >= 0)
            pegs_.push_back(peg);
        }
      }
    }
  }

  // The cells of a row that overlap the triangle: the first, and the one after the last.
  Place columns_in_row(const std::array<Place, 3>& triangle, std::int64_t y) const {
    Place columns{map_.width(), 0};
    for (std::size_t side = 0; side < 3; ++side) {
      Place upper = triangle[side];
      Place lower = triangle[(side + 1) % 3];
      if (upper[1] > lower[1]) std::swap(upper, lower);
      if (y < upper[1] || y >= lower[1]) continue;
      const std::int64_t high = lower[1] - upper[1];
      for (const std::int64_t line : {y, y + 1}) {
        const std::int64_t x_by_high = upper[0] * high + (lower[0] - upper[0]) * (line - upper[1]);
        columns = {std::min(columns[0], x_by_high / high),
                   std::max(columns[1], (x_by_high + high - 1) / high)};
      }
    }
    return columns;
  }

  const CornerMap& map_;
  std::vector<NodeId> taut_;
  std::vector<NodeId> waiting_;  // the rest of the path, with its next corner last
  std::vector<Place> pegs_;
};

}  // namespace pathlab
