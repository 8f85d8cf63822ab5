#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <pathlab/generators/corner_margin.hpp>

namespace pathlab::detail {
namespace {

Source with_sides_changed_by(int change, Source source) {
  auto* map = std::get_if<GridMap>(&source.graph);
  if (map == nullptr || !map->any_angle) return source;
  const std::uint32_t width = map->width + change;
  const std::uint32_t height = map->height + change;
  std::vector<Cell> cells(std::size_t{width} * height, Cell::blocked);
  for (std::size_t y = 0; y < std::min(height, map->height); ++y)
    std::copy_n(&map->cells[y * map->width], std::min(width, map->width), &cells[y * width]);
  for (SourceQuery& query : source.queries) {
    for (NodeId* end : {&query.ends.source, &query.ends.target})
      *end = *end / map->width * width + *end % map->width;
  }
  // The frame's origin is the lower left corner.
  if (auto& frame = map->frame) {
    frame->origin.x += change * frame->resolution * std::sin(frame->yaw);
    frame->origin.y -= change * frame->resolution * std::cos(frame->yaw);
  }
  map->width = width;
  map->height = height;
  map->cells = std::move(cells);
  return source;
}

}  // namespace

Source with_corner_margin(Source source) { return with_sides_changed_by(1, std::move(source)); }
Source without_corner_margin(Source source) { return with_sides_changed_by(-1, std::move(source)); }

}  // namespace pathlab::detail
