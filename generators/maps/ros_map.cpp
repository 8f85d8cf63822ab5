#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <pathlab/generators/maps/image.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

enum class Occupancy { free, partial, occupied, unknown };

Occupancy occupancy_of(Image::Pixel pixel, int white, const RosMap& ros) {
  if (pixel.opacity < white) return Occupancy::unknown;
  const int sum = pixel.red + pixel.green + pixel.blue;
  if (ros.mode == RosMap::Mode::raw) {
    const long percent = std::lround(255.0 * sum / (3 * white));
    if (percent >= 100) return percent == 100 ? Occupancy::occupied : Occupancy::unknown;
    return percent == 0 ? Occupancy::free : Occupancy::partial;
  }
  const double chance = (ros.negate ? sum : 3 * white - sum) / (3.0 * white);
  if (chance >= ros.occupied_threshold) return Occupancy::occupied;
  if (chance <= ros.free_threshold) return Occupancy::free;
  return ros.mode == RosMap::Mode::scale ? Occupancy::partial : Occupancy::unknown;
}

// For each cell, how many rows away the nearest obstacle in its column is, but at most `far`.
std::vector<std::uint32_t> rows_to_obstacle(const GridMap& map, std::uint32_t far, bool of_edge) {
  std::vector<std::uint32_t> rows(map.cells.size(), far);
  const auto follow = [&](std::size_t cell, std::size_t before) {
    const std::uint32_t there = before < rows.size() ? rows[before] : of_edge ? 0 : far;
    rows[cell] = map.cells[cell] == Cell::blocked ? 0 : std::min(rows[cell], there + 1);
  };
  for (std::size_t cell = 0; cell < rows.size(); ++cell) follow(cell, cell - map.width);
  for (std::size_t cell = rows.size(); cell-- > 0;) follow(cell, cell + map.width);
  return rows;
}

// Adding 0 turns -0 into 0.
double to_micrometre(double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; }

}  // namespace

void keep_clear(GridMap& map, double radius, bool of_edge) {
  // A disc that only touches a cell fits, though dividing by the resolution may have rounded up.
  radius = std::min(radius * (1 - 1e-12), 1.0 * map.width + map.height);
  const auto reach_at = [&](std::uint32_t rows) -> std::int64_t {
    const double gap = std::max(rows - 0.5, 0.0);
    return gap < radius ? std::lround(std::ceil(std::sqrt(radius * radius - gap * gap) + 0.5)) : 0;
  };
  // By an obstacle's distance in rows: it blocks the cells that are fewer columns away than this.
  std::vector<std::int64_t> reaches{reach_at(0)};
  while (reaches.back() > 0) reaches.push_back(reach_at(reaches.size()));
  const std::vector<std::uint32_t> rows = rows_to_obstacle(map, reaches.size() - 1, of_edge);
  for (std::size_t first = 0; first < rows.size(); first += map.width) {
    for (const bool rightward : {true, false}) {
      std::int64_t reach = of_edge ? reaches[0] : 0;
      for (std::size_t step = 0; step < map.width; ++step) {
        const std::size_t cell = first + (rightward ? step : map.width - 1 - step);
        reach = std::max(reach - 1, reaches[rows[cell]]);
        if (reach > 0) map.cells[cell] = Cell::blocked;
      }
    }
  }
}

const GridMap* map_in_metres(const Source& source) {
  const auto* map = std::get_if<GridMap>(&source.graph);
  return map != nullptr && map->frame ? map : nullptr;
}

double coordinate_bound(const GridMap& map) {
  const MapFrame& frame = *map.frame;
  return std::max(std::abs(frame.origin.x), std::abs(frame.origin.y)) +
         (static_cast<double>(map.width) + map.height) * frame.resolution;
}

Point exact_place_in_metres(const GridMap& map, NodeId node) {
  Point place = map.place_of(node);
  if (const MapFrame& frame = *map.frame; map.any_angle) {
    place.x -= (std::cos(frame.yaw) + std::sin(frame.yaw)) * frame.resolution / 2;
    place.y += (std::cos(frame.yaw) - std::sin(frame.yaw)) * frame.resolution / 2;
  }
  // Binary arithmetic makes 0.07500000000000001 of 0.075.
  const auto meant = [noise = 0x1p-52 * coordinate_bound(map)](double metres) {
    return std::abs(to_micrometre(metres) - metres) <= noise ? to_micrometre(metres) : metres;
  };
  return {meant(place.x), meant(place.y)};
}

Point place_in_metres(const GridMap& map, NodeId node) {
  const Point place = exact_place_in_metres(map, node);
  return {to_micrometre(place.x), to_micrometre(place.y)};
}

std::string turns_text(const GridMap& map, std::span<const NodeId> path) {
  const auto step_to = [&](std::size_t index) {
    return std::pair{path[index] % map.width - path[index - 1] % map.width,
                     path[index] / map.width - path[index - 1] / map.width};
  };
  std::string text;
  for (std::size_t index = 0; index < path.size(); ++index) {
    if (index > 0 && index + 1 < path.size() && step_to(index) == step_to(index + 1)) continue;
    const Point place = place_in_metres(map, path[index]);
    text += fmt::format("{}{},{}", index > 0 ? " -> " : "", place.x, place.y);
  }
  return text;
}

bool is_ros_map(const std::filesystem::path& file) {
  if (!is_one_of(plain_extension(file), {".yaml", ".yml"}) || !is_regular_file(file)) return false;
  bool names_image = false;
  for (TextFile text(file); text.next();) {
    std::string line(text.line());
    std::erase_if(line, [](char letter) { return is_one_of({&letter, 1}, {" ", "{", "\"", "'"}); });
    if (line.starts_with("graphs:")) return false;
    names_image = names_image || line.starts_with("image:") || line.starts_with("resolution:") ||
                  line.starts_with("free_thresh:");
  }
  return names_image;
}

Source read_ros_map(const RosMap& ros, const GridRules& rules) {
  const Image image = decode_image(read_whole_file(ros.image), ros.image);
  GridMap map = sized_map(image.width, image.height);
  map.frame = ros.frame;
  map.cells.reserve(image.size());
  std::size_t unknown = 0;
  std::size_t partial = 0;
  for (std::size_t index = 0; index < image.size(); ++index) {
    const Occupancy occupancy = occupancy_of(image[index], image.white, ros);
    unknown += occupancy == Occupancy::unknown ? 1 : 0;
    partial += occupancy == Occupancy::partial ? 1 : 0;
    const bool is_blocked = occupancy == Occupancy::occupied ||
                            (occupancy == Occupancy::unknown && !ros.unknown_is_open);
    map.cells.push_back(is_blocked ? Cell::blocked : Cell::land);
  }
  const auto open_cells = [&] {
    return static_cast<std::size_t>(std::ranges::count(map.cells, Cell::land));
  };
  const std::size_t open = open_cells();
  const double resolution = ros.frame.resolution;
  // Nothing is known of what lies beyond the edge.
  if (ros.radius > 0) keep_clear(map, ros.radius / resolution, !ros.unknown_is_open);
  const std::size_t clear = open_cells();
  if (clear == 0) {
    throw InputError(
        open == 0 ? "no cell of this map is free; check its 'negate' and its thresholds"
                  : fmt::format("a robot of radius {} m fits nowhere on this map", ros.radius));
  }

  Source source = finished_map(std::move(map), {&resolution, 1}, rules);
  // A float's 0.05000000074505806 costs 0.05, and cells must lie no further apart than they cost.
  auto& finished = std::get<GridMap>(source.graph);
  finished.frame->resolution = std::min(resolution, cost_of_cell(finished, 0));
  source.notes.push_back(fmt::format("a cell is {:g} m wide, and costs are in metres", resolution));
  const auto note_any = [&](std::size_t cells, std::string_view what) {
    if (cells > 0) source.notes.push_back(fmt::format("{} {}", counted(cells, "cell"), what));
  };
  note_any(unknown, ros.unknown_is_open ? "unknown, and so open" : "unknown, and so blocked");
  note_any(partial, "partly occupied, and so open");
  note_any(open - clear, fmt::format("too near an obstacle for a radius of {} m", ros.radius));
  return source;
}

}  // namespace pathlab::detail
