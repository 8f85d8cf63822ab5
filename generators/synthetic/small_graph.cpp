#include <array>
#include <cmath>

#include <pathlab/generators/arcs.hpp>
#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/synthetic/small_graph.hpp>

namespace pathlab::detail {
namespace {

template <class Item, std::size_t count>
Item one_of(Random& random, const std::array<Item, count>& items) {
  return items[random.below(count)];
}

// The larger of two draws, since the smallest graphs reveal the fewest faults.
std::size_t small_size(Random& random, std::size_t most) {
  const std::size_t first = random.below(most);
  return 1 + std::max<std::size_t>(first, random.below(most));
}

// Whole costs, costs below 1, costs that must be rounded, a wide range, and even ground.
constexpr std::array<std::array<double, 4>, 6> cost_palettes{{{1, 2, 3, 4},
                                                              {1, 1, 2, 9},
                                                              {0.1, 0.5, 1, 2.5},
                                                              {1.0 / 3, 2.0 / 3, 1, 10.0 / 7},
                                                              {0.001, 1, 1, 300},
                                                              {0.3, 0.3, 0.3, 0.3}}};

GridMap small_grid(Random& random, std::size_t most_nodes) {
  const std::size_t narrow = small_size(random, static_cast<std::size_t>(std::sqrt(most_nodes)));
  const std::size_t wide = small_size(random, most_nodes / narrow);
  GridMap map = random.chance(0.5) ? sized_map(wide, narrow) : sized_map(narrow, wide);
  const double blocked = one_of(random, std::array{0.0, 0.1, 0.2, 0.35});
  // A suite cannot give water a cost.
  const bool rough = random.chance(0.35);
  const double water = !rough && random.chance(0.2) ? 0.3 : 0;
  const std::array<double, 4> palette = one_of(random, cost_palettes);
  std::vector<double> costs;
  for (std::size_t cell = 0; cell < wide * narrow; ++cell) {
    const Cell open = random.chance(water) ? Cell::water : Cell::land;
    map.cells.push_back(random.chance(blocked) ? Cell::blocked : open);
    if (rough) costs.push_back(one_of(random, palette));
  }
  map.cells[random.below(map.cells.size())] = Cell::land;
  GridRules rules{.moves = random.chance(0.3) ? 4 : 8};
  if (random.chance(0.4)) {
    rules.diagonal = one_of(random, std::array<Fraction, 4>{{{1, 1}, {3, 2}, {3, 2}, {2, 1}}});
  }
  if (random.chance(0.35))
    rules.corner_cutting = random.chance(0.5) ? CornerCutting::single : CornerCutting::always;
  if (rough && random.chance(0.5)) rules.charge = Charge::entered;
  return std::get<GridMap>(finished_map(std::move(map), costs, rules).graph);
}

Cost length_rounded_up(Point from, Point to) {
  const double x = to.x - from.x;
  const double y = to.y - from.y;
  return static_cast<Cost>(std::ceil(std::sqrt(x * x + y * y)));
}

Network small_network(Random& random, std::size_t most_nodes, bool with_points) {
  Network network{.node_count = small_size(random, most_nodes), .directed = random.chance(0.5)};
  // A narrow range gives ties, zero weights and nodes on one spot.
  const std::uint64_t range = one_of(random, std::array{2, 4, 10, 10, 100});
  for (std::size_t node = 0; with_points && node < network.node_count; ++node) {
    network.points.push_back(
        {static_cast<double>(random.below(range)), static_cast<double>(random.below(range))});
  }
  const bool zeros = random.chance(0.5);
  const Cost factor = random.chance(0.15) ? 3'000'000'019 : 1;
  const std::size_t arcs = small_size(random, (network.directed ? 4 : 3) * network.node_count) - 1;
  while (network.arcs.size() < arcs) {
    Arc arc{static_cast<NodeId>(random.below(network.node_count)),
            static_cast<NodeId>(random.below(network.node_count)),
            static_cast<Cost>(random.below(range)) + (zeros ? 0 : 1)};
    // No arc is shorter than the straight line, which thus makes a useful heuristic.
    if (with_points) {
      arc.cost =
          std::max(arc.cost, length_rounded_up(network.points[arc.from], network.points[arc.to]));
    }
    arc.cost *= factor;
    network.arcs.push_back(arc);
  }
  return network;
}

}  // namespace

Source random_small_graph(std::uint64_t seed, std::size_t most_nodes) {
  constexpr int free_queries = 4;
  Random random(seed);
  Source source;
  if (seed % 3 == 2) {
    source.graph = small_grid(random, most_nodes);
  } else {
    source.graph = small_network(random, most_nodes, seed % 3 == 1);
  }
  const auto open_node = [&] {
    while (true) {
      const auto node = static_cast<NodeId>(random.below(node_count(source)));
      if (is_open(source, node)) return node;
    }
  };
  for (int query = 0; query < free_queries; ++query) {
    source.queries.push_back({{open_node(), open_node()}});
  }
  const NodeId both_ends = open_node();
  source.queries.push_back({{both_ends, both_ends}});
  return source;
}

}  // namespace pathlab::detail
