#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <vector>

#include <pathlab/algorithms/any_angle/corner_map.hpp>

namespace pathlab::testing {

// Shortest any-angle paths by brute force: every pair of corners is tried as a segment, and paths
// may turn anywhere but at a pinch that cannot be passed.
class PlainAnyAngle {
 public:
  static constexpr double no_path = std::numeric_limits<double>::infinity();

  explicit PlainAnyAngle(const CornerMap& map) : map_(map), sight_(map.node_count()) {
    for (std::int64_t y = 0; y <= map.height(); ++y) {
      for (std::int64_t x = 0; x <= map.width(); ++x) corners_.push_back(map.node_at(x, y));
    }
    for (const NodeId from : corners_) {
      for (const NodeId to : corners_) {
        if (from != to && allows(from, to)) sight_[from].push_back(to);
      }
    }
  }

  bool is_barred(NodeId corner) const {
    const auto [x, y] = map_.position(corner);
    const bool open = map_.open(x, y);
    return !map_.squeeze() && map_.open(x - 1, y - 1) == open && map_.open(x - 1, y) != open &&
           map_.open(x, y - 1) != open;
  }

  // An end at a barred pinch is taken for an end of the query.
  bool allows(NodeId from, NodeId to) const {
    const auto [x, y] = map_.position(from);
    const std::int64_t dx = map_.position(to)[0] - x;
    const std::int64_t dy = map_.position(to)[1] - y;
    if (is_barred(from) && (dx < 0 || dy < 0)) return false;
    if (is_barred(to) && (dx > 0 || dy > 0)) return false;
    const std::int64_t pieces = std::gcd(dx, dy);
    for (std::int64_t piece = 1; piece < pieces; ++piece) {
      if (is_barred(map_.node_at(x + dx / pieces * piece, y + dy / pieces * piece))) return false;
    }
    // The segment meets grid lines only at the ends of these equal parts, so their middles tell
    // all.
    const std::int64_t scale =
        2 * std::max<std::int64_t>(std::abs(dx), 1) * std::max<std::int64_t>(std::abs(dy), 1);
    for (std::int64_t middle = 1; middle < scale; middle += 2) {
      const std::int64_t column = (x * scale + dx * middle) / scale;
      const std::int64_t row = (y * scale + dy * middle) / scale;
      if (!map_.open(column, row) && !map_.open(column - (dx == 0), row - (dy == 0))) return false;
    }
    return true;
  }

  // By node.
  std::vector<double> lengths_from(NodeId source) const {
    std::vector<double> lengths(map_.node_count(), no_path);
    lengths[source] = 0;
    for (std::vector<NodeId> left = corners_; !left.empty();) {
      const auto nearest =
          std::ranges::min_element(left, {}, [&](NodeId corner) { return lengths[corner]; });
      const NodeId from = *nearest;
      left.erase(nearest);
      if (from != source && is_barred(from)) continue;
      for (const NodeId to : sight_[from])
        lengths[to] = std::min(lengths[to], lengths[from] + map_.distance(from, to));
    }
    return lengths;
  }

 private:
  const CornerMap& map_;
  std::vector<NodeId> corners_;
  std::vector<std::vector<NodeId>> sight_;
};

}  // namespace pathlab::testing
