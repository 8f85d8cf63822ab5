#include <algorithm>
#include <cstdlib>

#include <pathlab/experiments/verify/plain_corners.hpp>

namespace pathlab::detail {

PlainCorners::PlainCorners(const PlainSegments& rules) : rules_(rules) {
  const GridMap& map = rules.map();
  for (std::int64_t y = 0; y <= map.height; ++y) {
    first_in_row_.push_back(static_cast<NodeId>(corners_.size()));
    std::vector<Span>& runs = open_runs_.emplace_back();
    for (std::int64_t x = 0; x <= map.width; ++x) {
      const bool falling_open = rules.is_open(x - 1, y - 1) && rules.is_open(x, y);
      const bool rising_open = rules.is_open(x - 1, y) && rules.is_open(x, y - 1);
      const bool is_pinch = rules.is_open(x - 1, y - 1) == rules.is_open(x, y) &&
                            rules.is_open(x - 1, y) == rules.is_open(x, y - 1);
      if (falling_open != rising_open && (map.squeeze || !is_pinch)) {
        corners_.push_back({x, y});
        rises_.push_back(rising_open);
      }
      if (!rules.is_open(x, y)) continue;
      if (!rules.is_open(x - 1, y)) runs.push_back({static_cast<double>(x), 0});
      runs.back().high = static_cast<double>(x + 1);
    }
  }
  first_in_row_.push_back(static_cast<NodeId>(corners_.size()));
}

std::vector<NodeId> PlainCorners::seen_from(MapCorner from,
                                            const std::function<bool(NodeId)>& is_wanted,
                                            std::uint64_t& work) const {
  std::vector<NodeId> seen = candidates(from, work);
  std::erase_if(seen, [&](NodeId corner) {
    const MapCorner way = corners_[corner] - from;
    if (way == MapCorner{} || !is_tangent(corner, way) || !is_wanted(corner)) return true;
    work += static_cast<std::uint64_t>(std::abs(way.x) + std::abs(way.y));
    return !rules_.is_clear(from, corners_[corner]);
  });
  return seen;
}

void PlainCorners::add_corners(std::int64_t y, Span columns, std::vector<NodeId>& found) const {
  const auto end = corners_.begin() + first_in_row_[y + 1];
  auto next = std::partition_point(corners_.begin() + first_in_row_[y], end, [&](MapCorner corner) {
    return static_cast<double>(corner.x) < columns.low;
  });
  for (; next != end && static_cast<double>(next->x) <= columns.high; ++next)
    found.push_back(static_cast<NodeId>(next - corners_.begin()));
}

// Testing every pair of corners would take too long. So this follows, row by row, the slopes that
// no blocked cell has stopped yet. It errs toward too many corners, and is_clear() decides.
std::vector<NodeId> PlainCorners::candidates(MapCorner from, std::uint64_t& work) const {
  constexpr double margin = 1e-4;  // in cells, and far above any error of rounding
  const auto x = static_cast<double>(from.x);
  const auto height = static_cast<std::int64_t>(rules_.map().height);
  const auto width = static_cast<double>(rules_.map().width);
  const auto is_edge_open = [&](std::int64_t column) {
    return rules_.is_open(column, from.y) || rules_.is_open(column, from.y - 1);
  };
  Span level{x, x};
  while (is_edge_open(static_cast<std::int64_t>(level.low) - 1)) --level.low;
  while (is_edge_open(static_cast<std::int64_t>(level.high))) ++level.high;
  std::vector<NodeId> found;
  add_corners(from.y, level, found);

  for (const int step : {-1, 1}) {
    std::vector<Span> slopes{{-width, width}};  // in columns for each row
    std::vector<Span> passing;
    for (std::int64_t y = from.y + step; y >= 0 && y <= height && !slopes.empty(); y += step) {
      const auto far = static_cast<double>(std::abs(y - from.y));
      const double near = std::max(far - 1, margin / width);
      const std::vector<Span>& runs = open_runs_[std::min(y, y - step)];
      for (const Span slope : slopes) {
        // A ray passes this row of cells if it enters and leaves within one open run.
        auto run = std::ranges::lower_bound(runs, x + slope.low * near - margin, {}, &Span::high);
        for (; run != runs.end() && run->low <= x + slope.high * near + margin; ++run) {
          const double left = run->low - x - margin;
          const double right = run->high - x + margin;
          const Span within{std::max({slope.low, left / near, left / far}),
                            std::min({slope.high, right / near, right / far})};
          if (within.low > within.high) continue;
          passing.push_back(within);
          add_corners(y, {x + within.low * far - margin, x + within.high * far + margin}, found);
        }
      }
      work += 16 * slopes.size();
      slopes.swap(passing);
      passing.clear();
    }
  }
  return found;
}

}  // namespace pathlab::detail
