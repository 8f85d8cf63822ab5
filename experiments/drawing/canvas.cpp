#include <algorithm>
#include <cmath>

#include <pathlab/algorithms/any_angle/corner_map.hpp>
#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/algorithms/voxels/voxel_grid.hpp>
#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/drawing/thin_walls.hpp>
#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/node_names.hpp>

namespace pathlab::detail {
namespace {

constexpr double longest_side_in_pixels = 512;

// By cell; empty for even ground. Equal ratios of costs are equal steps of shade.
std::vector<std::uint8_t> shades_of(const GridMap& map) {
  const auto [least, most] = terrain_range(map);
  if (least == most) return {};
  const auto level = [lightest = static_cast<double>(least)](Cost factor) {
    return std::log(std::max(static_cast<double>(factor) / lightest, 1.0));
  };
  std::vector<std::uint8_t> shades;
  shades.reserve(map.terrain.size());
  for (const Cost factor : map.terrain)
    shades.push_back(std::lround(level(factor) / level(most) * (Picture::shades - 1)));
  return shades;
}

}  // namespace

std::optional<std::uint32_t> Canvas::telling_query(
    const Problem& problem, const std::function<bool(std::uint32_t)>& has_path,
    const std::function<bool(std::uint32_t)>& is_wanted) {
  if (problem.coordinates() == Coordinates::none) return std::nullopt;
  const std::vector<SourceQuery>& queries = problem.queries();
  std::vector<std::pair<double, std::uint32_t>> lengths;
  const std::size_t stride = is_wanted ? 1 : 1 + queries.size() / 10'000;
  for (std::size_t index = 0; index < queries.size(); index += stride) {
    const Query ends = queries[index].ends;
    if (!problem.is_valid(ends) || (is_wanted && !is_wanted(index))) continue;
    lengths.emplace_back(
        distance<EuclideanNorm>(problem.position(ends.source), problem.position(ends.target)),
        index);
  }
  if (lengths.empty()) return std::nullopt;
  std::ranges::sort(lengths);
  const std::size_t first = lengths.size() * 3 / 4;
  for (std::size_t tried = 0; tried <= std::min<std::size_t>(first, 8); ++tried) {
    const std::uint32_t query = lengths[first - tried].second;
    if (has_path(query)) return query;
  }
  return lengths[first].second;
}

Canvas::Canvas(const Problem& problem) : problem_(&problem), instance_(&problem.instance()) {
  if (const VoxelGrid* voxels = instance_->voxels()) {
    projections_.emplace(voxels->map(), longest_side_in_pixels, picture_);
    return;
  }
  Point low = problem.position(0);
  Point high = low;
  for (NodeId node = 1, count = node_count(instance_->source()); node < count; ++node) {
    const Point position = problem.position(node);
    low = {std::min(low.x, position.x), std::min(low.y, position.y)};
    high = {std::max(high.x, position.x), std::max(high.y, position.y)};
  }
  Point size{high.x - low.x, high.y - low.y};
  if (instance_->corners() != nullptr) {
    // A pixel is a cell, whose middle is half a step from its corner.
    origin_ = {0.5, 0.5};
    size = {size.x - 1, size.y - 1};
  }
  if (problem.coordinates() == Coordinates::cells) {
    const double scale = std::min(1.0, longest_side_in_pixels / std::max({size.x, size.y, 1.0}));
    scale_ = {scale, scale};
  } else {
    const double squeeze = problem.coordinates() == Coordinates::globe
                               ? std::cos((low.y + high.y) * std::numbers::pi / 360)
                               : 1;
    const double scale = longest_side_in_pixels / std::max({size.x * squeeze, size.y, 1e-100});
    // North is up.
    origin_ = {low.x, high.y};
    size.y = -size.y;
    scale_ = {scale * squeeze, -scale};
  }
  picture_.width = static_cast<std::uint32_t>(std::lround(size.x * scale_.x)) + 1;
  picture_.height = static_cast<std::uint32_t>(std::lround(size.y * scale_.y)) + 1;
  picture_.pixels.resize(std::size_t{picture_.width} * picture_.height);
  const auto* map = std::get_if<GridMap>(&instance_->source().graph);
  if (map != nullptr) shades_ = shades_of(*map);
  for (NodeId node = 0, count = problem.search_nodes(); node < count; ++node) {
    if (instance_->source_node(node) != no_node) paint(node, forward, Picture::unexplored);
  }
  if (map != nullptr && scale_.x < 1) thin_walls_ = thin_walls(*map, scale_.x, picture_);
}

void Canvas::expanded(Side side, NodeId node, Cost /*g*/, Bound /*bound*/) {
  paint(node, side, side == forward ? Picture::explored_forward : Picture::explored_backward);
}

Picture Canvas::finish(std::uint32_t query, std::span<const NodeId> path) {
  picture_.query = query;
  for (const std::size_t pixel : thin_walls_) picture_.pixels[pixel] = Picture::blank;
  if (projections_) {
    projections_->trace(path, picture_);
  } else {
    for (const NodeId node : path) picture_.path.push_back(pixel_of(node));
  }
  return std::move(picture_);
}

void Canvas::shade(std::span<const double> accuracies) {
  // Here darkness would be mistaken for accuracy, and a wall could hide an overestimate.
  shades_.clear();
  thin_walls_.clear();
  for (Picture::Pixel& pixel : picture_.pixels)
    pixel = static_cast<Picture::Pixel>(pixel % Picture::shade_step);
  std::vector<std::pair<std::uint8_t, NodeId>> colours;
  for (NodeId node = 0; node < accuracies.size(); ++node) {
    if (std::isnan(accuracies[node])) continue;
    const auto band = std::ranges::lower_bound(ErrorMap::band_ends, accuracies[node]) -
                      std::begin(ErrorMap::band_ends);
    colours.emplace_back(ErrorMap::first_band + band, instance_->packed_node(node));
  }
  // A line of one pixel has too little colour to read, and a small network has room for more.
  if (instance_->grid() == nullptr)
    pen_radius_ = accuracies.size() < 300 ? 3 : accuracies.size() < 5000 ? 1 : 0;
  // The highest come last, so that no overestimate is hidden by a neighbour.
  std::ranges::sort(colours);
  for (const auto& [colour, node] : colours) {
    for (const Side side : {forward, backward})
      paint(node, side, static_cast<Picture::Pixel>(colour), 0.5);
  }
}

std::vector<Point> Canvas::pixels_of(std::span<const NodeId> nodes) const {
  std::vector<Point> pixels;
  pixels.reserve(nodes.size());
  for (const NodeId node : nodes) pixels.push_back(pixel_of(instance_->packed_node(node)));
  return pixels;
}

Point Canvas::pixel_of(NodeId node) const {
  const Point position = problem_->position(instance_->source_node(node));
  return {(position.x - origin_.x) * scale_.x, (position.y - origin_.y) * scale_.y};
}

// A cell is a dot, and a node of any other graph is the lines of its arcs.
void Canvas::paint(NodeId node, Side side, Picture::Pixel colour, double reach) {
  if (projections_) return projections_->paint(node, colour, picture_);
  const Point from = pixel_of(node);
  if (!shades_.empty()) {
    colour = static_cast<Picture::Pixel>(colour + Picture::shade_step *
                                                      shades_[instance_->source_node(node)]);
  }
  const auto dot = [&](double x, double y) {
    const auto within = [](double place, std::uint32_t size) {
      return static_cast<std::size_t>(std::clamp<long>(std::lround(place), 0, size - 1));
    };
    for (int down = -pen_radius_; down <= pen_radius_; ++down) {
      for (int right = -pen_radius_; right <= pen_radius_; ++right) {
        picture_.pixels[within(y + down, picture_.height) * picture_.width +
                        within(x + right, picture_.width)] = colour;
      }
    }
  };
  // A corner colours its own cell, or if that is blocked another that it touches.
  if (const CornerMap* map = instance_->corners()) {
    const auto [x, y] = map->position(node);
    for (const auto& [left, up] : {std::pair{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      if (map->open(x - left, y - up))
        return dot(from.x + (0.5 - left) * scale_.x, from.y + (0.5 - up) * scale_.y);
    }
    return;
  }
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
      for (int step = 1; step < steps && step <= reach * steps; ++step) {
        dot(from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps);
      }
    });
  });
}

}  // namespace pathlab::detail
