#pragma once

#include <pathlab/algorithms/any_angle/sight_frontier.hpp>

namespace pathlab {

// Lazy Theta* (Nash, Koenig and Tovey, "Lazy Theta*: Any-angle path planning and path length
// analysis in 3D", AAAI 2010) assumes that a node can see its grandparent, and checks that only
// when it expands the node. So it makes one check for each expansion.
template <Heuristic H>
class LazyThetaStar : public detail::SightFrontier<H> {
 public:
  using detail::SightFrontier<H>::SightFrontier;

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    const kit::Labels& labels = this->labels_;
    Budget budget(this->limits_);
    this->start(query, observer);
    for (NodeId node = this->pop(); node != no_node; node = this->pop()) {
      if (!budget.spend()) return {Outcome::limit};
      if (!this->checks_sight(labels.parent(node), node, observer)) take_neighbour(node, observer);
      this->close(node, observer);
      if (node == query.target) return this->answer(node);
      const NodeId parent = labels.parent(node);
      this->for_each_successor(node, observer, [&](NodeId next, Cost /*step*/) {
        this->offer(next, this->g_from(parent, next), parent, observer);
      });
    }
    return {Outcome::unreachable};
  }

 private:
  // The best closed neighbour becomes the parent. The one that opened the node is always there.
  void take_neighbour(NodeId node, auto& observer) {
    kit::Labels& labels = this->labels_;
    Cost g = infinite_cost;
    NodeId parent = no_node;
    this->grid_.for_each_arc(backward, node, [&](NodeId near, Cost step) {
      if (labels.state(near) != NodeState::closed || labels.g(near) + step >= g) return;
      g = labels.g(near) + step;
      parent = near;
    });
    observer.opened(forward, node, parent, g, NodeState::open);
    labels.open(node, g, parent);
  }
};

}  // namespace pathlab
