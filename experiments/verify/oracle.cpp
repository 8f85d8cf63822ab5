#include <pathlab/experiments/verify/boost_search.hpp>
#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/experiments/verify/potential.hpp>

namespace pathlab::detail {
namespace {

// The grid rule, written a second time and plainly.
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
      if (cell_at(x + dx, y + dy) != kind || cell_at(x + dx, y) != kind ||
          cell_at(x, y + dy) != kind)
        continue;
      const auto to = static_cast<NodeId>((y + dy) * map.width + x + dx);
      const Cost factors = map.terrain.empty() ? 2 : map.terrain[from] + map.terrain[to];
      edges.push_back({from, to, (diagonal ? map.diagonal : map.straight) * factors / 2});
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
    return graph_of_arcs(map->cells.size(), edges_of_grid(*map), false, side);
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
