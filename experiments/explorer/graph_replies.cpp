#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include <fmt/format.h>

#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/drawing/positions.hpp>
#include <pathlab/experiments/explorer/replies.hpp>
#include <pathlab/experiments/explorer/reply_json.hpp>
#include <pathlab/experiments/explorer/request.hpp>
#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/node_copies.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/queries/drawn.hpp>

// The replies that describe a graph.
namespace pathlab::detail {
namespace {

// A letter of a painted grid for each cost of the land. Absent if letters cannot say all costs.
std::optional<std::map<double, char>> cost_letters(const GridMap& map) {
  constexpr std::string_view spare = "abcdefghijklmnopqrstuvwxyz0123456789";
  std::map<double, char> letters{{map.terrain.empty() ? cost_of_cell(map, 0) : 1, '.'}};
  for (NodeId cell = 0; cell < map.cells.size(); ++cell) {
    if (map.cells[cell] == Cell::water && cost_of_cell(map, cell) != 1) return std::nullopt;
    if (map.cells[cell] != Cell::land || map.terrain.empty()) continue;
    const double cost = cost_of_cell(map, cell);
    if (letters.contains(cost)) continue;
    if (letters.size() > spare.size()) return std::nullopt;
    letters.emplace(cost, spare[letters.size() - 1]);
  }
  return letters;
}

// As the options of the generator `painted`, or else with a cost for each cell.
Json grid_json(const GridMap& map, const Options& options) {
  const std::optional<std::map<double, char>> letters = cost_letters(map);
  const std::uint32_t margin = map.any_angle ? 1 : 0;  // see corner_margin.hpp
  Json grid{{"moves", "8"}, {"diagonal", "sqrt2"}};
  for (const char* rule : {"moves", "diagonal", "corner_cutting", "charge", "squeeze"}) {
    if (options.has(rule)) grid[rule] = options.text(rule);
  }
  std::vector<std::string> rows(map.height - margin);
  std::vector<double> terrain;
  for (NodeId cell = 0; cell < rows.size() * map.width; ++cell) {
    if (!letters) terrain.push_back(cost_of_cell(map, cell));
    if (cell % map.width == map.width - margin) continue;
    const Cell kind = map.cells[cell];
    rows[cell / map.width] += kind == Cell::blocked ? '@'
                              : kind == Cell::water ? 'W'
                              : letters             ? letters->at(cost_of_cell(map, cell))
                                                    : '.';
  }
  grid["rows"] = rows;
  if (!letters) grid["terrain"] = terrain;
  for (const auto& [cost, letter] : letters.value_or(std::map<double, char>{})) {
    if (cost != 1) grid["cells"][std::string(1, letter)] = fmt::to_string(cost);
  }
  return grid;
}

// The page draws each road once, between original nodes. An original has all its node's ways out,
// and all ways in lead to the arrival.
std::vector<Arc> drawn_arcs(const Source& source) {
  std::vector<Arc> arcs;
  for (const Arc& arc : std::get<Network>(source.graph).arcs) {
    const NodeId to = original_of(source, arc.to);
    if (arc.from < original_count(source) && arc.to == arrival_at(source, to))
      arcs.push_back({arc.from, to, arc.cost});
  }
  return arcs;
}

Json network_json(const Source& source) {
  const auto& network = std::get<Network>(source.graph);
  const std::vector<Point> positions = screen_positions(source);
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
  const auto unit = static_cast<double>(network.unit);
  const std::vector<Arc> arcs = drawn_arcs(source);
  Json::array_t names;
  for (NodeId node = 0; node < network.node_count; ++node)
    names.emplace_back(node_name(source, node));
  return {{"names", std::move(names)},
          {"originals", network.originals},
          {"directed", network.directed},
          {"x", column(positions, [&](Point point) { return rounded(point.x); })},
          {"y", column(positions, [&](Point point) { return rounded(point.y); })},
          {"from", column(arcs, &Arc::from)},
          {"to", column(arcs, &Arc::to)},
          {"weights", column(arcs, [&](const Arc& arc) { return arc.cost / unit; })}};
}

Json ends_json(const Source& source, const SourceQuery& query) {
  return Json::array({node_name(source, query.ends.source), node_name(source, query.ends.target)});
}

}  // namespace

std::string graph_reply(const ConfiguredGraph& graph) {
  const Source& source = graph.instance().source();
  const auto solver = graph.problem->reference_solver();
  const auto has_path = [&](std::uint32_t query) {
    return solver->optimum(source.queries[query].ends).cost.has_value();
  };
  const auto names = [&](const SourceQuery& query) { return ends_json(source, query); };
  const auto* map = std::get_if<GridMap>(&source.graph);
  Json reply = map != nullptr ? grid_json(*map, graph.entry.options) : network_json(source);
  reply["suggested"] =
      names(source.queries.at(Canvas::telling_query(*graph.problem, has_path).value_or(0)));
  reply["queries"] = column(
      std::span(source.queries).first(std::min(source.queries.size(), ExplorerLimits::queries)),
      names);
  reply["notes"] = source.notes;
  return reply_text(reply);
}

std::string picture_reply(const Source& source) {
  const auto& map = std::get<GridMap>(source.graph);
  const auto span = [&](const SourceQuery& query) {
    const Point from = map.place_of(query.ends.source);
    const Point to = map.place_of(query.ends.target);
    return std::hypot(from.x - to.x, from.y - to.y);
  };
  Json reply = grid_json(map, {});
  reply["suggested"] =
      ends_json(source, std::ranges::max(random_queries(source, 16, true, 1), {}, span));
  return reply_text(reply);
}

}  // namespace pathlab::detail
