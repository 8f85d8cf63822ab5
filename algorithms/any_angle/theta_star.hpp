#pragma once

#include <pathlab/algorithms/any_angle/sight_frontier.hpp>

namespace pathlab {

// Theta* (Nash, Daniel, Koenig and Felner, "Theta*: Any-angle path planning on grids", AAAI 2007)
// is A* between corners, except that a node takes its grandparent for its parent if it can see it.
// Its paths are nearly the shortest, but it promises nothing.
template <Heuristic H>
class ThetaStar : public detail::SightFrontier<H> {
 public:
  using detail::SightFrontier<H>::SightFrontier;

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    const kit::Labels& labels = this->labels_;
    Budget budget(this->limits_);
    this->start(query, observer);
    for (NodeId node = this->pop(); node != no_node; node = this->pop()) {
      if (!budget.spend()) return {Outcome::limit};
      this->close(node, observer);
      if (node == query.target) return this->answer(node);
      const NodeId parent = labels.parent(node);
      this->for_each_successor(node, observer, [&](NodeId next, Cost step) {
        // If the straight way is no better, nor is the way round, and sight need not be checked.
        const Cost straight = this->g_from(parent, next);
        if (!labels.improves(next, straight)) return;
        if (this->checks_sight(parent, next, observer)) {
          this->offer(next, straight, parent, observer);
        } else {
          this->offer(next, labels.g(node) + step, node, observer);
        }
      });
    }
    return {Outcome::unreachable};
  }
};

}  // namespace pathlab
