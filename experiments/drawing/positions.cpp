#include <algorithm>
#include <cmath>
#include <numbers>

#include <pathlab/experiments/drawing/positions.hpp>

namespace pathlab::detail {
namespace {

std::vector<Point> on_a_circle(std::size_t count) {
  std::vector<Point> points(count);
  const double radius = static_cast<double>(count) / (2 * std::numbers::pi);
  for (std::size_t node = 0; node < count; ++node) {
    const double angle = static_cast<double>(node) / radius;
    points[node] = {radius * (1 - std::cos(angle)), radius * (1 - std::sin(angle))};
  }
  return points;
}

}  // namespace

std::vector<Point> screen_positions(const Source& source) {
  std::vector<Point> points;
  if (const auto* map = std::get_if<GridMap>(&source.graph)) {
    for (std::uint32_t y = 0; y < map->height; ++y) {
      for (std::uint32_t x = 0; x < map->width; ++x) points.push_back({1.0 * x, 1.0 * y});
    }
    return points;
  }
  const auto& network = std::get<Network>(source.graph);
  if (network.points.empty()) return on_a_circle(network.node_count);

  const auto [west, east] = std::ranges::minmax(network.points, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(network.points, {}, &Point::y);
  const double squeeze = network.geometry == Geometry::geographic
                             ? std::cos((south.y + north.y) * std::numbers::pi / 360)
                             : 1;
  const double extent = std::max({(east.x - west.x) * squeeze, north.y - south.y, 1e-100});
  const double scale = std::sqrt(static_cast<double>(network.node_count)) / extent;
  points.reserve(network.node_count);
  for (const Point& point : network.points)
    points.push_back({(point.x - west.x) * squeeze * scale, (north.y - point.y) * scale});
  return points;
}

}  // namespace pathlab::detail
