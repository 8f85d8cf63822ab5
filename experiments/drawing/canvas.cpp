#include <algorithm>
#include <cmath>

#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/experiments/drawing/canvas.hpp>

namespace pathlab::detail {
namespace {

constexpr double longest_side_in_pixels = 512;

// As the source has it: degrees stay degrees, and a grid's y runs down.
Point drawn_position(const Instance& instance, NodeId node) {
  if (const Grid* grid = instance.grid()) {
    const auto [x, y] = grid->layout().position(node);
    return {static_cast<double>(x), static_cast<double>(y)};
  }
  return std::get<Network>(instance.source().graph).points[instance.source_node(node)];
}

}  // namespace

bool Canvas::can_draw(const Instance& instance) {
  return instance.grid() != nullptr || !std::get<Network>(instance.source().graph).points.empty();
}

std::optional<std::uint32_t> Canvas::telling_query(const Instance& instance, Oracle& oracle) {
  if (!can_draw(instance)) return std::nullopt;
  const std::vector<SourceQuery>& queries = instance.source().queries;
  std::vector<std::pair<double, std::uint32_t>> lengths;
  for (std::size_t index = 0; index < queries.size(); index += 1 + queries.size() / 10'000) {
    if (!instance.is_valid(queries[index].ends)) continue;
    const auto [source, target] = instance.packed_query(queries[index].ends);
    lengths.emplace_back(
        distance<EuclideanNorm>(drawn_position(instance, source), drawn_position(instance, target)),
        index);
  }
  if (lengths.empty()) return std::nullopt;
  std::ranges::sort(lengths);
  const std::size_t first = lengths.size() * 3 / 4;
  for (std::size_t tried = 0; tried <= std::min<std::size_t>(first, 8); ++tried) {
    const std::uint32_t query = lengths[first - tried].second;
    if (oracle.solve(queries[query].ends)) return query;
  }
  return lengths[first].second;
}

Canvas::Canvas(const Instance& instance) : instance_(&instance) {
  Point size;
  if (const auto* map = std::get_if<GridMap>(&instance.source().graph)) {
    size = {map->width - 1.0, map->height - 1.0};
    const double scale = std::min(1.0, longest_side_in_pixels / std::max({size.x, size.y, 1.0}));
    scale_ = {scale, scale};
  } else {
    const auto& network = std::get<Network>(instance.source().graph);
    const auto [west, east] = std::ranges::minmax(network.points, {}, &Point::x);
    const auto [south, north] = std::ranges::minmax(network.points, {}, &Point::y);
    const double squeeze = network.geometry == Geometry::geographic
                               ? std::cos((south.y + north.y) * std::numbers::pi / 360)
                               : 1;
    origin_ = {west.x, north.y};
    size = {east.x - west.x, south.y - north.y};
    const double scale = longest_side_in_pixels / std::max({size.x * squeeze, -size.y, 1e-100});
    scale_ = {scale * squeeze, -scale};
  }
  picture_.width = static_cast<std::uint32_t>(std::lround(size.x * scale_.x)) + 1;
  picture_.height = static_cast<std::uint32_t>(std::lround(size.y * scale_.y)) + 1;
  picture_.pixels.resize(std::size_t{picture_.width} * picture_.height);
  const std::size_t node_count = instance.node_count();
  for (NodeId node = 0; node < node_count; ++node) paint(node, forward, Picture::unexplored);
}

void Canvas::expanded(Side side, NodeId node, Cost /*g*/, Bound /*bound*/) {
  paint(node, side, side == forward ? Picture::explored_forward : Picture::explored_backward);
}

Picture Canvas::finish(std::uint32_t query, std::span<const NodeId> path) {
  picture_.query = query;
  for (const NodeId node : path) picture_.path.push_back(pixel_of(node));
  return std::move(picture_);
}

Point Canvas::pixel_of(NodeId node) const {
  const Point position = drawn_position(*instance_, node);
  return {(position.x - origin_.x) * scale_.x, (position.y - origin_.y) * scale_.y};
}

// A cell is a dot, and a node of any other graph is the lines of its arcs.
void Canvas::paint(NodeId node, Side side, Picture::Pixel colour) {
  const Point from = pixel_of(node);
  const auto dot = [&](double x, double y) {
    const auto column = std::min(static_cast<std::uint32_t>(std::lround(x)), picture_.width - 1);
    const auto row = std::min(static_cast<std::uint32_t>(std::lround(y)), picture_.height - 1);
    picture_.pixels[std::size_t{row} * picture_.width + column] = colour;
  };
  if (const Grid* grid = instance_->grid()) {
    if (grid->legal_moves(node) != 0) dot(from.x, from.y);
    return;
  }
  dot(from.x, from.y);
  instance_->visit([&](const auto& graph) {
    // With so many nodes the dots alone cover the picture.
    if (graph.node_count() > 2 * picture_.pixels.size()) return;
    graph.for_each_arc(side, node, [&](NodeId next, Cost) {
      const Point to = pixel_of(next);
      const int steps = 1 + static_cast<int>(distance<ChebyshevNorm>(from, to));
      for (int step = 1; step < steps; ++step) {
        dot(from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps);
      }
    });
  });
}

}  // namespace pathlab::detail
