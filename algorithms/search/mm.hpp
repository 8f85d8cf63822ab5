#pragma once

#include <array>

#include <pathlab/algorithms/search/two_sided.hpp>

namespace pathlab::detail {

// MM of Holte, Felner, Sharon and Sturtevant. Ordering by max(f, 2 g) keeps either side from
// passing the middle. MMe adds eps, the cheapest arc, to the 2 g. Both use eps in the stop rule.
template <Graph G, Heuristic H>
class Mm : public TwoSided<G, H> {
 public:
  Mm(const G& graph, const H& heuristic, const SearchOptions& options, bool eps_in_keys)
      : TwoSided<G, H>(graph, heuristic, options, 2 * LinearPriority(options.weight).growth()),
        eps_(graph.costs().cheapest),
        key_eps_(eps_in_keys ? eps_ : 0),
        ties_(options.ties),
        by_f_{queue_for_minimum(graph, options, this->f_.growth()),
              queue_for_minimum(graph, options, this->f_.growth())},
        by_g_{queue_for_minimum(graph, options, 1), queue_for_minimum(graph, options, 1)} {}

  template <class Observer = Unobserved>
  [[gnu::flatten]] Answer solve(Query query, Observer&& observer = {}) {
    auto& frontiers = this->frontiers_;
    const Cost scale = this->f_.scale();
    const auto enqueue = [&](Side side, NodeId node, Cost g) {
      const Key f = this->f_(g, this->heuristics_[side](node));
      frontiers[side].queue().push(std::max(f, scale * (2 * g + key_eps_)), g, node);
      by_f_[side].push(f, g, node);
      by_g_[side].push(g, g, node);
      this->report_entries(observer,
                           by_f_[0].size() + by_f_[1].size() + by_g_[0].size() + by_g_[1].size());
    };
    for (const Side side : {forward, backward}) {
      by_f_[side].clear();
      by_g_[side].clear();
    }
    this->start(query, observer, enqueue);

    std::array minima{minima_of(forward), minima_of(backward)};
    Budget budget(this->limits_);
    while (minima[forward].best && minima[backward].best) {
      const Side side = side_to_expand(minima[forward].best, minima[backward].best);
      const Key bound = cheapest_unseen_path(minima[side], minima[opposite(side)]);
      if (bound >= this->best_key_) break;
      if (!budget.spend()) return {Outcome::limit};
      this->expand(side, minima[side].best.node, frontiers[side].queue(), {bound, scale}, observer,
                   enqueue);
      minima[side] = minima_of(side);
    }
    return this->answer();
  }

  std::size_t workspace_bytes() const {
    return TwoSided<G, H>::workspace_bytes() + by_f_[0].bytes() + by_f_[1].bytes() +
           by_g_[0].bytes() + by_g_[1].bytes();
  }

 private:
  // Over one side's open nodes.
  struct Minima {
    kit::Candidate best;
    Key f = 0;
    Cost g = 0;
  };

  Minima minima_of(Side side) {
    auto& frontier = this->frontiers_[side];
    const kit::Candidate best = frontier.best();
    if (!best) return {};
    return {best, frontier.best_in(by_f_[side]).key, frontier.best_in(by_g_[side]).key};
  }

  // The side with the lesser key, then the one that a tie rule on g prefers, then the forward one.
  Side side_to_expand(kit::Candidate forward_best, kit::Candidate backward_best) const {
    if (forward_best.key != backward_best.key) {
      return backward_best.key < forward_best.key ? backward : forward;
    }
    const Cost forward_g = this->frontiers_[forward].g(forward_best.node);
    const Cost backward_g = this->frontiers_[backward].g(backward_best.node);
    if (ties_ == Ties::high_g && backward_g > forward_g) return backward;
    return ties_ == Ties::low_g && backward_g < forward_g ? backward : forward;
  }

  // The stop rule's bound. A better path than the best so far has an open node on each side, with
  // at least one arc between them. `next` is the side that has the least key of all.
  Key cheapest_unseen_path(const Minima& next, const Minima& other) const {
    const Key by_estimates = std::max(next.f, other.f);
    const Key by_costs_so_far = this->f_.scale() * (next.g + eps_ + other.g);
    return std::max({next.best.key, by_estimates, by_costs_so_far});
  }

  // Such a queue only reports its least key, so it takes the cheapest tie rule. Its keys spread
  // over the whole frontier and most entries die before they come first, so its buckets are wide.
  static kit::Queue queue_for_minimum(const G& graph, SearchOptions options, Cost growth) {
    options.ties = Ties::lifo;
    return {graph, options, std::min(growth, cost_limit) * 64};
  }

  Cost eps_;
  Cost key_eps_;
  Ties ties_;
  std::array<kit::Queue, 2> by_f_;
  std::array<kit::Queue, 2> by_g_;
};

}  // namespace pathlab::detail
