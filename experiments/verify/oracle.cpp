#include <pathlab/experiments/verify/boost_search.hpp>
#include <pathlab/experiments/verify/oracle.hpp>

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

}  // namespace

struct Oracle::State {
  explicit State(std::shared_ptr<const BoostGraph<Cost>> shared)
      : graph(std::move(shared)), search(*graph, {}) {}

  std::shared_ptr<const BoostGraph<Cost>> graph;
  BoostSearch<Cost> search;
};

// Boost's graph has no move constructor, so it is built in place.
Oracle::Oracle(const Source& source, Side side)
    : state_(std::make_unique<State>(std::shared_ptr<const BoostGraph<Cost>>(
          new BoostGraph<Cost>(graph_of_source(source, side))))) {}
Oracle::Oracle(const Oracle& other) : state_(std::make_unique<State>(other.state_->graph)) {}
Oracle::~Oracle() = default;

std::optional<Cost> Oracle::solve(Query query) {
  const Answer answer = state_->search.solve(query);
  return answer.outcome == Outcome::found ? std::optional(answer.cost) : std::nullopt;
}

const std::vector<Cost>& Oracle::distances_from(NodeId start) {
  state_->search.solve({start, no_node});
  return state_->search.distances();
}

std::optional<Cost> Oracle::replay(std::span<const NodeId> path) const {
  return replay_path(*state_->graph, path);
}

std::vector<Arc> Oracle::arcs() const {
  const BoostGraph<Cost>& graph = *state_->graph;
  std::vector<Arc> all;
  all.reserve(num_edges(graph));
  for (auto [edge, end] = edges(graph); edge != end; ++edge) {
    all.push_back({source(*edge, graph), target(*edge, graph), graph[*edge].cost});
  }
  return all;
}

}  // namespace pathlab::detail
