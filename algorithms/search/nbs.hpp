#pragma once

#include <pathlab/algorithms/search/two_sided.hpp>

namespace pathlab::detail {

// Near-optimal bidirectional search, of Chen, Holte, Zilles and Sturtevant. It expands both nodes
// of the pair (u, v) with the least lb = max(f(u), f(v), g(u) + g(v) + eps). A node waits in its
// frontier's queue, by f, until lb has risen to its f; then it is ready, and ordered by g.
template <Graph G, Heuristic H>
class Nbs : public TwoSided<G, H> {
 public:
  Nbs(const G& graph, const H& heuristic, const SearchOptions& options, Cost eps)
      : TwoSided<G, H>(graph, heuristic, options, LinearPriority(options.weight).growth()),
        eps_(eps),
        ready_{make_queue(graph, options, 1), make_queue(graph, options, 1)} {}

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    auto& frontiers = this->frontiers_;
    Key bound = 0;
    const auto enqueue = [&](Side side, NodeId node, Cost g) {
      const Key f = this->f_(g, this->heuristics_[side](node));
      f < bound ? ready_[side].push(g, g, node) : frontiers[side].queue.push(f, g, node);
      this->report_entries(observer, ready_[0].size() + ready_[1].size());
    };
    for (OpenQueue& ready : ready_) ready.clear();
    this->start(query, observer, enqueue);

    Budget budget(this->limits_);
    std::array<const Entry*, 2> pair{};
    while (find_pair(pair, bound)) {
      for (const Side side : {forward, backward}) {
        if (!budget.spend()) return {Outcome::limit};
        this->expand(side, pair[side]->node(), ready_[side], {bound, this->f_.scale()}, observer,
                     enqueue);
      }
    }
    return this->answer();
  }

  std::size_t workspace_bytes() const {
    return TwoSided<G, H>::workspace_bytes() + ready_[0].bytes() + ready_[1].bytes();
  }

 private:
  // Raises `bound` until a ready pair is within it. False if no pair can beat the best path.
  bool find_pair(std::array<const Entry*, 2>& pair, Key& bound) {
    while (bound < this->best_key_) {
      for (const Side side : {forward, backward})
        pair[side] = this->frontiers_[side].best_in(ready_[side]);
      Key next_bound = infinite_cost;
      if (pair[forward] != nullptr && pair[backward] != nullptr) {
        next_bound = this->f_.scale() * (pair[forward]->key + pair[backward]->key + eps_);
        if (next_bound <= bound) return true;
      }
      for (const Side side : {forward, backward}) {
        if (this->frontiers_[side].open_count() == 0) return false;
        next_bound = std::min(next_bound, admit(side, bound));
      }
      bound = std::max(bound, next_bound);
    }
    return false;
  }

  // Makes the side's waiting nodes ready while their f is within the bound. Returns the bound if
  // there were any, and otherwise the next f.
  Key admit(Side side, Key bound) {
    auto& frontier = this->frontiers_[side];
    const Entry* waiting = frontier.best();
    if (waiting == nullptr) return infinite_cost;
    if (waiting->key > bound) return waiting->key;
    for (; waiting != nullptr && waiting->key <= bound; waiting = frontier.best()) {
      const NodeId node = waiting->node();
      frontier.queue.pop();
      ready_[side].push(frontier.labels.g(node), frontier.labels.g(node), node);
    }
    return bound;
  }

  Cost eps_;
  std::array<OpenQueue, 2> ready_;
};

}  // namespace pathlab::detail
