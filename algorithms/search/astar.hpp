#pragma once

#include <vector>

#include <pathlab/algorithms/search/frontier.hpp>
#include <pathlab/algorithms/search/one_sided.hpp>
#include <pathlab/algorithms/search/priority.hpp>

namespace pathlab {

// Best-first search. With the zero heuristic it is Dijkstra's algorithm, with a weight it is
// weighted A*, and with LinearPriority::greedy() it is greedy search.
template <Graph G, Heuristic H = ZeroHeuristic, class Priority = LinearPriority>
class AStar {
 public:
  explicit AStar(const G& graph, H heuristic = {}, const SearchOptions& options = {},
                 Side side = forward)
      : AStar(graph, std::move(heuristic), options, side, Priority(options.weight)) {}

  // The backward side searches from the target to the source.
  AStar(const G& graph, H heuristic, const SearchOptions& options, Side side, Priority priority)
      : graph_(graph),
        heuristic_(std::move(heuristic)),
        priority_(priority),
        limits_(options.limits),
        side_(side),
        frontier_(graph, side, heuristic_, options,
                  std::same_as<H, ZeroHeuristic> ? priority.scale() : priority.growth()) {}

  template <class Observer = Unobserved>
  [[gnu::flatten]] Answer solve(Query query, Observer&& observer = {}) {
    const NodeId goal = goal_of(query, side_);
    const auto enqueue = [&](NodeId node, Cost g) {
      frontier_.queue.push(priority_(g, heuristic_(node)), g, node);
      observer.queued(side_, frontier_.queue.size());
    };
    heuristic_.aim(goal, side_);
    frontier_.start(start_of(query, side_), observer);
    enqueue(start_of(query, side_), 0);

    Budget budget(limits_);
    while (const detail::Entry* best = frontier_.best()) {
      const NodeId node = best->node();
      const detail::Key key = best->key;
      if constexpr (learns) {
        // The estimate may have risen while the node waited.
        if (const Cost g = frontier_.labels.g(node); key < priority_(g, heuristic_(node))) {
          frontier_.queue.pop();
          enqueue(node, g);
          continue;
        }
      }
      if (!budget.spend()) return {Outcome::limit};
      const Cost g = frontier_.close(node);
      observer.expanded(side_, node, g, {key, priority_.scale()});
      if (node == goal) return answer(goal);
      if constexpr (learns) heuristic_.learn_around(graph_, node);
      frontier_.expand(node, g, observer, enqueue);
    }
    return {Outcome::unreachable};
  }

  void prepare(Query query) { detail::prepare_heuristic(heuristic_, query, side_); }

  std::size_t workspace_bytes() const {
    std::size_t bytes = frontier_.bytes() + detail::allocated_bytes(path_);
    if constexpr (learns) bytes += heuristic_.workspace_bytes();
    return bytes;
  }

  static constexpr RecordSizes record_sizes() {
    RecordSizes sizes;
    if constexpr (learns) sizes.node += H::record_bytes;
    return sizes;
  }

 private:
  // True for pathmax, which raises estimates as the search goes.
  static constexpr bool learns = requires(H& h, const G& graph) { h.learn_around(graph, no_node); };

  Answer answer(NodeId goal) {
    Answer found = detail::trace_back(frontier_.labels, goal, side_, path_);
    if (frontier_.reopened()) found.cost = path_cost(graph_, path_);
    return found;
  }

  const G& graph_;
  H heuristic_;
  Priority priority_;
  Limits limits_;
  Side side_;
  detail::Frontier<G> frontier_;
  std::vector<NodeId> path_;
};

}  // namespace pathlab
