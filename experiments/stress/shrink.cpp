#include <algorithm>
#include <cmath>
#include <utility>

#include <pathlab/experiments/stress/shrink.hpp>
#include <pathlab/experiments/stress/small_voxels.hpp>
#include <pathlab/generators/arcs.hpp>
#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/node_names.hpp>

namespace pathlab::detail {
namespace {

Network& network_in(Source& source) { return std::get<Network>(source.graph); }

// Gives each query's ends their new numbers, and drops the queries that lose one.
void renumber_queries(Source& source, const auto& number_of) {
  for (SourceQuery& query : source.queries) {
    query.ends = {number_of(query.ends.source), number_of(query.ends.target)};
  }
  std::erase_if(source.queries, [](const SourceQuery& query) {
    return query.ends.source == no_node || query.ends.target == no_node;
  });
}

// Hands the node's arcs and queries to `heir`, or drops them if that is no_node.
void remove_node(Source& source, NodeId node, NodeId heir) {
  const auto number_of = [&](NodeId old) {
    if (old == node) old = heir;
    return old != no_node && old > node ? old - 1 : old;
  };
  Network& network = network_in(source);
  for (Arc& arc : network.arcs) arc = {number_of(arc.from), number_of(arc.to), arc.cost};
  std::erase_if(network.arcs,
                [](const Arc& arc) { return arc.from == no_node || arc.to == no_node; });
  if (!network.points.empty()) network.points.erase(network.points.begin() + node);
  --network.node_count;
  renumber_queries(source, number_of);
}

// Removes one end of an arc. Its other arcs take on the cost, so that paths along it keep theirs.
void contract_arc(Source& source, std::size_t index, Side end) {
  std::vector<Arc>& arcs = network_in(source).arcs;
  const Arc gone = arcs[index];
  const NodeId node = end == forward ? gone.to : gone.from;
  arcs.erase(arcs.begin() + index);
  for (Arc& arc : arcs) arc.cost += arc.from == node || arc.to == node ? gone.cost : 0;
  remove_node(source, node, end == forward ? gone.from : gone.to);
}

// Removes a row or a column; the other is no_node.
void remove_line(Source& source, std::uint32_t row, std::uint32_t column) {
  auto& map = std::get<GridMap>(source.graph);
  std::vector<NodeId> numbers(map.cells.size(), no_node);
  NodeId kept = 0;
  for (NodeId cell = 0; cell < numbers.size(); ++cell) {
    if (cell / map.width == row || cell % map.width == column) continue;
    numbers[cell] = kept;
    if (!map.terrain.empty()) map.terrain[kept] = map.terrain[cell];
    map.cells[kept++] = map.cells[cell];
  }
  map.cells.resize(kept);
  if (!map.terrain.empty()) map.terrain.resize(kept);
  --(row == no_node ? map.width : map.height);
  renumber_queries(source, [&](NodeId cell) { return numbers[cell]; });
}

// Gives a grid the numbers that it would have if it were read from a suite, after `change` has seen
// its cells' costs and its rules.
void reprice(Source& source, const auto& change) {
  auto& map = std::get<GridMap>(source.graph);
  std::vector<double> costs(map.cells.size());
  for (NodeId cell = 0; cell < costs.size(); ++cell) costs[cell] = cost_of_cell(map, cell);
  GridRules rules = rules_of(map);
  change(costs, rules);
  source.graph = finished_map({map.width, map.height, map.cells}, costs, rules).graph;
}

void turn_into_network(Source& source) {
  const auto& map = std::get<GridMap>(source.graph);
  Network network{.node_count = map.cells.size(), .directed = map.directed()};
  for (NodeId cell = 0; cell < map.cells.size(); ++cell) {
    const std::uint32_t row = cell / map.width;
    network.points.push_back({static_cast<double>(cell % map.width), static_cast<double>(row)});
  }
  for_each_arc(source, [&](const Arc& arc) {
    if (network.directed || arc.from < arc.to) network.arcs.push_back(arc);
  });
  source.graph = std::move(network);
}

class Shrinker {
 public:
  Shrinker(Source source, const std::function<bool(const Source&)>& fails)
      : source_(std::move(source)), fails_(fails) {}

  Source shrink() {
    // If the fault needs two weights to stay close, each round can lower them only a little.
    // Without a cap, that could take billions of rounds.
    constexpr int most_rounds = 200;
    for (int round = 0; round < most_rounds && std::exchange(changed_, false); ++round) {
      for (std::size_t index = source_.queries.size(); index-- > 0;) {
        attempt([&](Source& next) { next.queries.erase(next.queries.begin() + index); });
      }
      const auto* map = std::get_if<GridMap>(&source_.graph);
      if (map != nullptr && (map->any_angle || !attempt(turn_into_network))) {
        shrink_grid();
        if (!std::get<GridMap>(source_.graph).any_angle) shrink_rules();
      } else {
        shrink_structure();
        shrink_numbers();
      }
    }
    return source_;
  }

 private:
  // Keeps the change if the failure survives it.
  bool attempt(const auto& change) try {
    Source next = source_;
    change(next);
    if (next.queries.empty()) return false;
    // Which cells are left decides how costs are scaled, and whether there is terrain at all.
    if (const auto* map = std::get_if<GridMap>(&next.graph); map != nullptr && map->own_unit)
      reprice(next, [](auto& /*costs*/, GridRules& /*rules*/) {});
    if (!fails_(next)) return false;
    source_ = std::move(next);
    return changed_ = true;
  } catch (const InputError&) {
    return false;  // no suite could state such a grid
  }

  // The network as it now stands.
  const Network& now() { return network_in(source_); }

  void shrink_grid() {
    for (std::uint32_t row = std::get<GridMap>(source_.graph).height; row-- > 0;) {
      attempt([&](Source& next) { remove_line(next, row, no_node); });
    }
    for (std::uint32_t column = std::get<GridMap>(source_.graph).width; column-- > 0;) {
      attempt([&](Source& next) { remove_line(next, no_node, column); });
    }
    for (NodeId cell = 0; cell < node_count(source_); ++cell) {
      if (!is_open(source_, cell)) continue;
      attempt([&](Source& next) {
        std::get<GridMap>(next.graph).cells[cell] = Cell::blocked;
        renumber_queries(next, [&](NodeId end) { return end == cell ? no_node : end; });
      });
    }
  }

  // What is left of the rules and costs is then to blame.
  void shrink_rules() {
    const auto map = [&]() -> const GridMap& { return std::get<GridMap>(source_.graph); };
    const auto attempt_with = [&](const auto& change) {
      attempt([&](Source& next) { reprice(next, change); });
    };
    if (map().corner_cutting != CornerCutting::never)
      attempt_with([](auto&, GridRules& rules) { rules.corner_cutting = CornerCutting::never; });
    if (map().directed())
      attempt_with([](auto&, GridRules& rules) { rules.charge = Charge::mean; });
    for (NodeId cell = 0; cell < node_count(source_); ++cell) {
      if (is_open(source_, cell) && cost_of_cell(map(), cell) != 1)
        attempt_with([&](auto& costs, GridRules&) { costs[cell] = 1; });
    }
  }

  void shrink_structure() {
    if (!now().points.empty()) attempt([](Source& next) { network_in(next).points.clear(); });
    for (auto node = static_cast<NodeId>(now().node_count); node-- > 0;) {
      attempt([&](Source& next) { remove_node(next, node, no_node); });
    }
    for (std::size_t index = now().arcs.size(); index-- > 0;) {
      const Arc arc = now().arcs[index];
      const bool gone = attempt([&](Source& next) {
        network_in(next).arcs.erase(network_in(next).arcs.begin() + index);
      });
      if (gone || arc.from == arc.to) continue;
      for (const Side end : {forward, backward}) {
        if (attempt([&](Source& next) { contract_arc(next, index, end); })) break;
      }
    }
  }

  void shrink_numbers() {
    // An example with a zero weight would suggest that the zero is to blame.
    if (std::ranges::count(now().arcs, 0, &Arc::cost) > 0) {
      attempt([](Source& next) {
        for (Arc& arc : network_in(next).arcs) arc.cost = 16 * arc.cost + 1;
      });
    }
    const auto halve_weights = [](Source& next) {
      for (Arc& arc : network_in(next).arcs) arc.cost -= arc.cost / 2;
    };
    while (std::ranges::any_of(now().arcs, [](const Arc& arc) { return arc.cost > 1; })) {
      if (!attempt(halve_weights)) break;
    }
    for (std::size_t index = 0; index < now().arcs.size(); ++index) {
      for (Cost step = now().arcs[index].cost - 1; step > 0; step /= 2) {
        if (step >= now().arcs[index].cost) continue;
        attempt([&](Source& next) { network_in(next).arcs[index].cost -= step; });
      }
    }
    for (std::size_t node = 0; node < now().points.size(); ++node) {
      for (const auto axis : {&Point::x, &Point::y}) {
        const double half = std::floor(now().points[node].*axis / 2);
        if (half == now().points[node].*axis) continue;
        attempt([&](Source& next) { network_in(next).points[node].*axis = half; });
      }
    }
  }

  Source source_;
  const std::function<bool(const Source&)>& fails_;
  bool changed_ = true;
};

}  // namespace

Source shrunk(Source source, const std::function<bool(const Source&)>& fails) {
  if (source.voxels) return shrunk_voxels(std::move(source), fails);
  return Shrinker(std::move(source), fails).shrink();
}

}  // namespace pathlab::detail
