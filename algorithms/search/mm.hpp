#pragma once

#include <tuple>

#include <pathlab/algorithms/search/two_sided.hpp>

namespace pathlab::detail {

// MM of Holte, Felner, Sharon and Sturtevant. Ordering by max(f, 2 g + eps) keeps either side from
// passing the middle. `eps` is the cheapest arc, or 0.
template <Graph G, Heuristic H>
class Mm : public TwoSided<G, H> {
 public:
  Mm(const G& graph, const H& heuristic, const SearchOptions& options, Cost eps)
      : TwoSided<G, H>(graph, heuristic, options, 2 * LinearPriority(options.weight).growth()),
        eps_(eps),
        by_f_{queue_for_minimum(graph, options, this->f_.growth()),
              queue_for_minimum(graph, options, this->f_.growth())},
        by_g_{queue_for_minimum(graph, options, 1), queue_for_minimum(graph, options, 1)} {}

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    auto& frontiers = this->frontiers_;
    const Cost scale = this->f_.scale();
    const auto enqueue = [&](Side side, NodeId node, Cost g) {
      const Key f = this->f_(g, this->heuristics_[side](node));
      frontiers[side].queue.push(std::max(f, scale * (2 * g + eps_)), g, node);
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

    std::array<const Entry*, 2> best{};
    std::array<Key, 2> least_f{};
    std::array<Cost, 2> least_g{};
    const auto look_at = [&](Side side) {
      best[side] = frontiers[side].best();
      if (best[side] == nullptr) return false;
      least_f[side] = frontiers[side].best_in(by_f_[side])->key;
      least_g[side] = frontiers[side].best_in(by_g_[side])->key;
      return true;
    };
    look_at(forward);
    Budget budget(this->limits_);
    for (Side side = backward; look_at(side);) {
      side = std::tie(best[backward]->key, best[backward]->tie) <
                     std::tie(best[forward]->key, best[forward]->tie)
                 ? backward
                 : forward;
      const Key bound = std::max({best[side]->key, least_f[forward], least_f[backward],
                                  scale * (least_g[forward] + least_g[backward] + eps_)});
      if (bound >= this->best_key_) break;
      if (!budget.spend()) return {Outcome::limit};
      this->expand(side, best[side]->node(), frontiers[side].queue, {bound, scale}, observer,
                   enqueue);
    }
    return this->answer();
  }

  std::size_t workspace_bytes() const {
    return TwoSided<G, H>::workspace_bytes() + by_f_[0].bytes() + by_f_[1].bytes() +
           by_g_[0].bytes() + by_g_[1].bytes();
  }

 private:
  // Such a queue only reports its least key, so it takes the cheapest tie rule. Its keys spread
  // over the whole frontier and most entries die before they come first, so its buckets are wide.
  static OpenQueue queue_for_minimum(const G& graph, SearchOptions options, Cost growth) {
    options.ties = Ties::lifo;
    return make_queue(graph, options, std::min(growth, cost_limit) * 64);
  }

  Cost eps_;
  std::array<OpenQueue, 2> by_f_;
  std::array<OpenQueue, 2> by_g_;
};

}  // namespace pathlab::detail
