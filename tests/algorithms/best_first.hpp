#pragma once

#include <pathlab/algorithms/kit/kit.hpp>

namespace pathlab::testing {

// A* as a user would write it, from the kit alone.
template <Graph G, Heuristic H>
struct BestFirst {
  BestFirst(const G& graph, const H& estimate, const SearchOptions& options)
      : h(estimate),
        f(options.weight),
        limits(options.limits),
        frontier(graph, forward, h, options) {}

  [[gnu::flatten]] Answer solve(Query query, auto&& observer) {
    const auto enqueue = [&](NodeId node, Cost g) {
      frontier.queue().push(f(g, h(node)), g, node);
      observer.queued(forward, frontier.queue().size());
    };
    h.aim(query.target, forward);
    frontier.start(query.source, observer);
    enqueue(query.source, 0);
    kit::Budget budget(limits);
    while (const kit::Candidate best = frontier.best()) {
      if (!budget.spend()) return {Outcome::limit};
      frontier.queue().pop();
      const Cost g = frontier.close(best.node);
      observer.expanded(forward, best.node, g, Bound{best.key, f.scale()});
      if (best.node == query.target) return frontier.answer(best.node);
      frontier.expand(best.node, g, observer, enqueue);
    }
    return {Outcome::unreachable};
  }

  H h;
  LinearPriority f;
  Limits limits;
  kit::Frontier<G> frontier;
};

}  // namespace pathlab::testing
