#pragma once

#include <vector>

#include <pathlab/algorithms/kit/frontier.hpp>

namespace pathlab::detail {

// The distance from `start` to every node, or on the backward side from every node to it.
// Unreachable nodes get the graph's path bound.
template <Graph G>
std::vector<Cost> distances_from(const G& graph, NodeId start, Side side) {
  std::vector<Cost> distances(graph.node_count(), graph.costs().path_bound);
  kit::Frontier<G> frontier(graph, side, ZeroHeuristic{}, {.ties = Ties::lifo});
  const auto enqueue = [&](NodeId node, Cost g) { frontier.queue().push(g, g, node); };
  Unobserved observer;
  frontier.start(start, observer);
  enqueue(start, 0);
  while (const kit::Candidate best = frontier.best()) {
    const NodeId node = best.node;
    frontier.queue().pop();
    distances[node] = frontier.close(node);
    frontier.expand(node, distances[node], observer, enqueue);
  }
  return distances;
}

}  // namespace pathlab::detail
