#include <pathlab/experiments/verify/boost_search.hpp>
#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/experiments/verify/potential.hpp>

namespace pathlab::detail {
namespace {

// The rules of a grid, written a second time and plainly.

int obstacles_allowed(CornerCutting rule) {
  return rule == CornerCutting::always ? 2 : rule == CornerCutting::single ? 1 : 0;
}

Arc priced_move(const GridMap& map, NodeId from, NodeId to, Cost step) {
  if (map.terrain.empty()) return {from, to, step};
  const bool by_mean = map.charge == Charge::mean;
  const Wide product = Wide{step} * (map.terrain[to] + (by_mean ? map.terrain[from] : 0));
  const Cost divisor = (by_mean ? 2 : 1) * (Cost{1} << map.dropped_bits);
  return {from, to, static_cast<Cost>(product / divisor + (product % divisor != 0 ? 1 : 0))};
}

// With Charge::entered, each direction is listed.
std::vector<Arc> edges_of_grid(const GridMap& map) {
  const auto cell_at = [&](std::int64_t x, std::int64_t y) {
    const bool inside = x >= 0 && y >= 0 && x < map.width && y < map.height;
    return inside ? map.cells[static_cast<std::size_t>(y * map.width + x)] : Cell::blocked;
  };
  std::vector<Arc> edges;
  for (NodeId from = 0; from < map.cells.size(); ++from) {
    const Cell kind = map.cells[from];
    if (kind == Cell::blocked) continue;
    const std::int64_t x = from % map.width;
    const std::int64_t y = from / map.width;
    for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
      const bool diagonal = dx != 0 && dy != 0;
      if (diagonal && map.moves == 4) continue;
      if (cell_at(x + dx, y + dy) != kind) continue;
      const int obstacles = int{cell_at(x + dx, y) != kind} + int{cell_at(x, y + dy) != kind};
      if (obstacles > obstacles_allowed(map.corner_cutting)) continue;
      const auto to = static_cast<NodeId>((y + dy) * map.width + x + dx);
      const Cost step = diagonal ? map.diagonal : map.straight;
      edges.push_back(priced_move(map, from, to, step));
      if (map.charge == Charge::entered) edges.push_back(priced_move(map, to, from, step));
    }
  }
  return edges;
}

BoostGraph<Cost> graph_of_arcs(std::size_t node_count, const std::vector<Arc>& arcs, bool directed,
                               Side side) {
  return make_boost_graph<Cost>(
      node_count, arcs.size() * (directed ? 1 : 2), [&](std::size_t index) {
        const Arc& arc = arcs[directed ? index : index / 2];
        const bool reversed = directed ? side == backward : index % 2 == 1;
        return reversed ? Arc{arc.to, arc.from, arc.cost} : arc;
      });
}

BoostGraph<Cost> graph_of_source(const Source& source, Side side) {
  if (const auto* map = std::get_if<GridMap>(&source.graph)) {
    return graph_of_arcs(map->cells.size(), edges_of_grid(*map), map->charge == Charge::entered,
                         side);
  }
  const auto& network = std::get<Network>(source.graph);
  return graph_of_arcs(network.node_count, network.arcs, network.directed, side);
}

// What an oracle's copies share.
struct OracleGraph {
  OracleGraph(const Source& original, Side side)
      : graph(graph_of_source(original, side)), potential(original) {
    for (auto [edge, end] = edges(graph); edge != end; ++edge)
      potential.fit({source(*edge, graph), target(*edge, graph), graph[*edge].cost});
  }

  BoostGraph<Cost> graph;
  Potential potential;
};

}  // namespace

// Each search's workspace is allocated when it is first needed.
struct Oracle::State {
  explicit State(std::shared_ptr<const OracleGraph> shared_graph)
      : shared(std::move(shared_graph)) {}

  std::shared_ptr<const OracleGraph> shared;
  std::optional<BoostSearch<Cost>> dijkstra;
  std::optional<BoostSearch<Cost, Potential::Toward>> astar;
  std::vector<bool> awaited;  // the targets that `astar` has yet to settle
};

Oracle::Oracle(const Source& source, Side side)
    : state_(std::make_unique<State>(std::make_shared<const OracleGraph>(source, side))) {}
Oracle::Oracle(const Oracle& other) : state_(std::make_unique<State>(other.state_->shared)) {}
Oracle::~Oracle() = default;

std::optional<Cost> Oracle::solve(Query query) { return solve(query.source, {query.target})[0]; }

std::vector<std::optional<Cost>> Oracle::solve(NodeId source, const std::vector<NodeId>& targets) {
  auto& [shared, dijkstra, astar, awaited] = *state_;
  if (!astar) astar.emplace(shared->graph, Potential::Toward(shared->potential));
  awaited.resize(num_vertices(shared->graph));
  std::size_t left = 0;
  astar->heuristic().aim(targets.at(0), forward);
  for (const NodeId target : targets) {
    astar->heuristic().include(target);
    left += awaited[target] ? 0 : 1;
    awaited[target] = true;
  }
  const auto is_last = [&left, &marks = awaited](NodeId node) {
    if (!marks[node]) return false;
    marks[node] = false;
    return --left == 0;
  };
  Unobserved nobody;
  astar->search_until(source, is_last, nobody);

  std::vector<std::optional<Cost>> costs;
  for (const NodeId target : targets) {
    const Cost cost = astar->distances()[target];
    costs.push_back(cost == infinite_cost ? std::nullopt : std::optional(cost));
    awaited[target] = false;
  }
  return costs;
}

const std::vector<Cost>& Oracle::distances_from(NodeId start) {
  if (!state_->dijkstra) state_->dijkstra.emplace(state_->shared->graph, ZeroHeuristic{});
  state_->dijkstra->solve({start, no_node});
  return state_->dijkstra->distances();
}

std::optional<Cost> Oracle::replay(std::span<const NodeId> path) const {
  return replay_path(state_->shared->graph, path);
}

std::vector<Arc> Oracle::arcs() const {
  const BoostGraph<Cost>& graph = state_->shared->graph;
  std::vector<Arc> all;
  all.reserve(num_edges(graph));
  for (auto [edge, end] = edges(graph); edge != end; ++edge) {
    all.push_back({source(*edge, graph), target(*edge, graph), graph[*edge].cost});
  }
  return all;
}

}  // namespace pathlab::detail
