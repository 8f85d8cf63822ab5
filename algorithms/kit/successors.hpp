#pragma once

#include <bit>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/algorithms/graph/grid.hpp>
#include <pathlab/algorithms/kit/contracts.hpp>

namespace pathlab::detail {

// Calls visit(next, cost) for the successors of a node: all its neighbours, unless the graph prunes
// them by where the search came from.
template <Graph G>
void for_each_successor(const G& graph, Side side, NodeId node, const auto& labels, auto&& visit) {
  if constexpr (PrunesByParent<G>) {
    graph.for_each_arc_after(labels.parent(node), node, visit);
  } else {
    graph.for_each_arc(side, node, visit);
  }
}

// The moves that would improve a neighbour's label, legal or not. It looks at all eight without a
// branch, which the grid's border makes safe. Only the thread that writes the labels may call it.
unsigned improving_moves(const Grid& grid, const auto& labels, NodeId node, Cost g,
                         const auto& cost_of) {
  const auto* const here = labels.words() + node;
  const std::ptrdiff_t stride = grid.layout().stride();
  const auto beats = [&](int move) {
    const auto held = here[Grid::moves[move].dy * stride + Grid::moves[move].dx];
    const auto offered = labels.open_word(g + cost_of(move));
    // Compared as unsigned, the result is the carry flag, and adding it is one instruction.
    return static_cast<std::uint64_t>(offered) < static_cast<std::uint64_t>(held);
  };
  unsigned straight = 0;
  unsigned diagonal = 0;
#pragma GCC unroll 4
  for (int move = 3; move >= 0; --move) {
    straight = 2 * straight + beats(move);
    diagonal = 2 * diagonal + beats(4 + move);
  }
  return diagonal << 4 | straight;
}

// The same on a grid without terrain, which has only two costs.
unsigned improving_moves(const Grid& grid, const auto& labels, NodeId node, Cost g) {
  return improving_moves(grid, labels, node, g,
                         [&](int move) { return grid.step_cost(move / 4 * 4); });
}

// Calls visit(next, g + cost) for each successor whose label that would improve, and returns how
// many successors there were.
template <Graph G, class LabelStore>
std::size_t for_each_improvement(const G& graph, Side side, NodeId node, Cost g,
                                 const LabelStore& labels, auto&& visit) {
  if constexpr (std::same_as<G, Grid>) {
    Grid::MoveCosts own;
    const Grid::MoveCosts* costs = &graph.step_costs();
    unsigned moves = graph.legal_moves(node);
    if (graph.has_terrain()) {
      own = graph.terrain_costs(side, node);
      costs = &own;
      moves &= improving_moves(graph, labels, node, g, [&](int move) { return own[move]; });
    } else {
      moves &= improving_moves(graph, labels, node, g);
    }
    graph.for_each_move(node, moves, *costs,
                        [&](NodeId next, Cost cost) { visit(next, g + cost); });
    return static_cast<std::size_t>(std::popcount(graph.legal_moves(node)));
  } else {
    std::size_t successors = 0;
    for_each_successor(graph, side, node, labels, [&](NodeId next, Cost cost) {
      ++successors;
      if (labels.improves(next, g + cost)) visit(next, g + cost);
    });
    return successors;
  }
}

}  // namespace pathlab::detail
