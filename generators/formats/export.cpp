#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/algorithms/any_angle/line_of_sight.hpp>
#include <pathlab/generators/corner_margin.hpp>
#include <pathlab/generators/distance_scan.hpp>
#include <pathlab/generators/formats/export.hpp>
#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

class LineWriter {
 public:
  LineWriter(std::filesystem::path stem, const char* extension)
      : path_(stem += extension), file_(path_, std::ios::binary) {}

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_.clear();
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_.push_back('\n');
    file_.write(text_.data(), std::ssize(text_));
  }

  void close() {
    file_.close();
    if (file_) return;
    throw std::runtime_error(fmt::format(
        "cannot write '{}'; check the folder's permissions and free space", path_.string()));
  }

 private:
  std::filesystem::path path_;
  std::ofstream file_;
  fmt::memory_buffer text_;
};

const char* geometry_name(const Source& source) {
  const auto* network = std::get_if<Network>(&source.graph);
  return network != nullptr && network->geometry == Geometry::geographic ? "geographic" : "plane";
}

bool has_coordinates(const Source& source) {
  const auto* network = std::get_if<Network>(&source.graph);
  return network == nullptr || !network->points.empty();
}

// With `moves: any`, the map must have its margin, and the arcs are the eight moves between
// corners.
void for_each_written_arc(const Source& source, const auto& visit) {
  const auto* map = std::get_if<GridMap>(&source.graph);
  if (map == nullptr || !map->any_angle) return for_each_arc(source, visit);
  const auto number = [&](std::int64_t x, std::int64_t y) {
    return static_cast<NodeId>(y * map->width + x);
  };
  const auto is_open = [&](std::int64_t x, std::int64_t y) {
    return map->cells[number(x, y)] != Cell::blocked;
  };
  const CornerMap corners(map->width - 1, map->height - 1, map->squeeze, is_open);
  const Grid grid = corner_grid(corners);
  for (NodeId from = 0; from < map->cells.size(); ++from) {
    const NodeId corner = corners.node_at(from % map->width, from / map->width);
    grid.for_each_arc(forward, corner, [&](NodeId next, Cost step) {
      const auto [x, y] = corners.position(next);
      visit(Arc{from, number(x, y), step == CornerMap::diagonal ? map->diagonal : map->straight});
    });
  }
}

void write_arcs(const Source& source, const std::filesystem::path& stem) {
  const auto* network = std::get_if<Network>(&source.graph);
  std::size_t arcs = 0;
  for_each_written_arc(source, [&](const Arc& /*arc*/) { ++arcs; });
  LineWriter file(stem, ".gr");
  file.line("c scale {}", network ? network->unit : std::get<GridMap>(source.graph).unit());
  if (network != nullptr && network->rounded_unit > 0)
    file.line("c rounded-scale {}", network->rounded_unit);
  if (has_coordinates(source)) file.line("c geometry {}", geometry_name(source));
  if (!is_directed(source)) file.line("c directed false");
  file.line("p sp {} {}", node_count(source), arcs);
  const auto write = [&](NodeId from, NodeId to, Cost cost) {
    file.line("a {} {} {}", from + 1, to + 1, cost);
  };
  // Each edge of an undirected graph is followed by its reverse, as it already is for a network.
  const bool as_they_come = network != nullptr || is_directed(source);
  for_each_written_arc(source, [&](const Arc& arc) {
    if (as_they_come || arc.from < arc.to) write(arc.from, arc.to, arc.cost);
    if (!as_they_come && arc.from < arc.to) write(arc.to, arc.from, arc.cost);
  });
  for (NodeId node = 0; network != nullptr && node < network->names.size(); ++node) {
    std::string name = network->names[node];
    std::ranges::replace_if(
        name, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    file.line("c node {} {}", node + 1, name);
  }
  file.close();
}

// The shortest digits that give the same double, with the point moved `places` to the right.
Decimal shifted_coordinate(double value, int places) {
  Decimal number = *parse_decimal(fmt::format("{}", value));
  if (number.digits != 0) number.exponent += places;
  return number;
}

std::string nearest_integer(const Decimal& number) {
  if (number.exponent >= 0) return number.text();
  return std::to_string((*number.times(2) + (number.digits < 0 ? -1 : 1)) / 2);
}

// The fewest that make all coordinates whole, or else the most that other readers' 32 bits allow.
int plane_decimals(const std::vector<Point>& points) {
  int decimals = 0;
  double largest = 0;
  for (const Point& point : points) {
    for (const double coordinate : {point.x, point.y, point.z}) {
      decimals = std::clamp(-shifted_coordinate(coordinate, 0).exponent, decimals, 18);
      largest = std::max(largest, std::abs(coordinate));
    }
  }
  while (decimals > 0 && largest * Decimal{1, decimals}.value() > 1e9) --decimals;
  return decimals;
}

// The format holds integers. Where those lose digits, a comment at the end has them all.
void write_network_points(const Network& network, int places, LineWriter& file) {
  const bool solid = std::ranges::any_of(network.points, [](Point at) { return at.z != 0; });
  for (const bool exact : {false, true}) {
    NodeId number = 0;
    for (const auto& [x, y, z] : network.points) {
      std::string text = std::to_string(++number);
      const std::array coordinates{x, y, z};
      for (const double coordinate : std::span(coordinates).first(solid ? 3 : 2)) {
        const Decimal shifted = shifted_coordinate(coordinate, places);
        text += ' ' + (exact ? shifted.text() : nearest_integer(shifted));
      }
      if (!exact) file.line("v {}", text);
      if (text.find('.') != std::string::npos) file.line("c exact {}", text);
    }
  }
}

Network points_in_frame(const GridMap& map) {
  Network network{.node_count = map.cells.size()};
  network.points.reserve(network.node_count);
  for (NodeId cell = 0; cell < network.node_count; ++cell)
    network.points.push_back(exact_place_in_metres(map, cell));
  return network;
}

void write_points(const Source& source, const std::filesystem::path& stem) {
  if (const auto* map = std::get_if<GridMap>(&source.graph); map != nullptr && map->frame)
    return write_points({.graph = points_in_frame(*map)}, stem);
  const auto* network = std::get_if<Network>(&source.graph);
  const bool geographic = network != nullptr && network->geometry == Geometry::geographic;
  const int decimals = network == nullptr || geographic ? 0 : plane_decimals(network->points);
  LineWriter file(stem, ".co");
  file.line("c geometry {}", geometry_name(source));
  if (decimals > 0) file.line("c scale {}", Decimal{1, decimals}.text());
  file.line("p aux sp co {}", node_count(source));
  if (const auto* map = std::get_if<GridMap>(&source.graph)) {
    for (NodeId cell = 0; cell < map->cells.size(); ++cell) {
      file.line("v {} {} {}", cell + 1, cell % map->width, cell / map->width);
    }
  } else {
    write_network_points(*network, geographic ? 6 : decimals, file);
  }
  file.close();
}

void write_pairs(const std::vector<SourceQuery>& queries, const std::filesystem::path& stem) {
  LineWriter file(stem, ".p2p");
  file.line("p aux sp p2p {}", queries.size());
  for (const SourceQuery& query : queries) {
    file.line("q {} {}", query.ends.source + 1, query.ends.target + 1);
  }
  file.close();
}

// The format defines its lengths by 8 moves and sqrt 2, whatever the grid's own rules. As in the
// benchmarks, 0 stands for no path.
void write_scenario(const GridMap& map, const std::vector<SourceQuery>& queries,
                    const std::filesystem::path& stem) {
  const GridMap plain{.width = map.width, .height = map.height, .cells = map.cells};
  const Source benchmark{.graph = plain};
  DistanceScan scan(benchmark);
  LineWriter file(stem, ".scen");
  file.line("version 1");
  for (const SourceQuery& query : queries) {
    const Query ends = query.ends;
    double length = 0;
    scan.run(ends.source, [&](NodeId cell, Cost distance) {
      if (cell == ends.target) length = static_cast<double>(distance) / plain.straight;
      return cell != ends.target;
    });
    file.line("{}\t{}.map\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}", static_cast<Cost>(length / 4),
              stem.filename().string(), map.width, map.height, ends.source % map.width,
              ends.source / map.width, ends.target % map.width, ends.target / map.width, length);
  }
  file.close();
}

void write_dimacs(const Source& source, const std::vector<SourceQuery>& queries,
                  const std::filesystem::path& stem) {
  write_arcs(source, stem);
  write_pairs(queries, stem);
  if (has_coordinates(source)) write_points(source, stem);
}

}  // namespace

void write_map(const GridMap& map, const std::filesystem::path& stem) {
  LineWriter file(stem, ".map");
  file.line("type octile\nheight {}\nwidth {}\nmap", map.height, map.width);
  std::string row;
  for (const Cell cell : map.cells) {
    row += cell == Cell::land ? '.' : cell == Cell::water ? 'W' : '@';
    if (row.size() == map.width) file.line("{}", std::exchange(row, {}));
  }
  file.close();
}

std::vector<std::string> export_source(const Source& source,
                                       const std::vector<SourceQuery>& queries,
                                       const std::filesystem::path& stem) {
  if (const auto* cells = std::get_if<GridMap>(&source.graph);
      cells != nullptr && cells->any_angle) {
    if (!cells->terrain.empty())
      throw InputError(
          "'moves: any' needs a grid without costs, and this one has terrain or costs");
    const Source corners = with_corner_margin({.graph = *cells, .queries = queries});
    write_dimacs(corners, corners.queries, stem);
  } else {
    write_dimacs(source, queries, stem);
  }
  if (const auto* network = std::get_if<Network>(&source.graph)) {
    if (!network->originals.empty()) {
      return {
          "nodes are numbered from 1; the .gr file lists their names. Of the nodes with one name, "
          "a route starts at the first and ends at the last"};
    }
    if (!network->names.empty())
      return {"nodes are numbered from 1; the .gr file lists their names"};
    if (network->first_number == 1) return {};
    return {fmt::format("nodes are numbered from 1, not from {}", network->first_number)};
  }
  const auto& map = std::get<GridMap>(source.graph);
  if (!map.terrain.empty()) return {"wrote no .map or .scen, which cannot hold terrain costs"};
  write_map(map, stem);
  write_scenario(map, queries, stem);
  if (follows_benchmark_rules(map)) return {};
  std::vector<std::string> notes;
  if (const std::vector<std::string> rules = typed_rules(map); !rules.empty()) {
    notes.push_back(fmt::format(
        "a .map holds no rules, so read it with '{}'; the lengths in the .scen are for 8 moves and "
        "sqrt 2",
        fmt::join(rules, ", ")));
  }
  if (map.any_angle) {
    notes.push_back(
        fmt::format("the .gr has only the 8 moves between corners, and no other angle; corner x,y "
                    "is node y * {} + x + 1",
                    map.width + 1));
  }
  if (map.straight != map.unit()) {
    notes.push_back(fmt::format("a step costs 1 in the .map and .scen, and {} in the .gr",
                                format_cost(map.straight, map.unit())));
  }
  return notes;
}

}  // namespace pathlab::detail
