#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <pathlab/experiments/verify/plain_segments.hpp>

namespace pathlab::detail {

// The corners of a map at which a shortest path can turn, and which of them can be seen from where.
class PlainCorners {
 public:
  explicit PlainCorners(const PlainSegments& rules);

  // Row by row.
  const std::vector<MapCorner>& all() const { return corners_; }

  // Whether a line through a corner misses its blocked cell. A path that arrives or leaves on any
  // other line can be shortened.
  bool is_tangent(NodeId corner, MapCorner way) const {
    return rises_[corner] ? way.x * way.y <= 0 : way.x * way.y >= 0;
  }

  // The wanted corners that a clear segment from here reaches on a tangent. Adds the cells and
  // corners that it looks at to `work`, roughly.
  std::vector<NodeId> seen_from(MapCorner from, const std::function<bool(NodeId)>& is_wanted,
                                std::uint64_t& work) const;

 private:
  struct Span {
    double low;
    double high;
  };

  std::vector<NodeId> candidates(MapCorner from, std::uint64_t& work) const;
  void add_corners(std::int64_t y, Span columns, std::vector<NodeId>& found) const;

  PlainSegments rules_;
  std::vector<MapCorner> corners_;
  std::vector<bool> rises_;  // whether the corner's tangents run up to the right
  std::vector<NodeId> first_in_row_;
  std::vector<std::vector<Span>> open_runs_;  // for each row of cells, from the left
};

}  // namespace pathlab::detail
