#pragma once

#include <algorithm>
#include <utility>

#include <pathlab/algorithms/kit/incumbent.hpp>
#include <pathlab/algorithms/kit/kit.hpp>
#include <pathlab/algorithms/kit/tournament.hpp>

namespace pathlab::bounded {

// Anytime A* (Hansen and Zhou 2007): weighted A* that goes on after a solution, with the nodes that
// could still beat it. A solution's bound is its cost over fmin. It needs `reopen`.
template <Graph G, Heuristic H>
class AnytimeAStar {
 public:
  static constexpr bool anytime = true;

  AnytimeAStar(const G& graph, H heuristic, const SearchOptions& options)
      : heuristic_(std::move(heuristic)),
        options_(options),
        frontier_(graph, forward, heuristic_, options, 0) {}

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    const LinearPriority priority(options_.weight);
    const auto enqueue = [&](NodeId node, Cost g) {
      const Cost h = heuristic_(node);
      const kit::Seat seat = seats_.of(node);
      by_f_.enter(seat, g + h, 0);
      weighted_.enter(seat, priority(g, h), h);
      observer.queued(forward, seats_.size());
    };
    const auto hopeless = [&](NodeId node, Cost g) {
      return best_ && g + heuristic_(node) >= best_.cost();
    };
    heuristic_.aim(query.target, forward);
    best_.clear();
    seats_.clear();
    by_f_.clear();
    weighted_.clear();
    frontier_.start(query.source, observer);
    enqueue(query.source, 0);

    Budget budget(options_.limits);
    Cost fmin = 0;
    while (by_f_.winner().key < best_.cost()) {
      fmin = std::max(fmin, by_f_.winner().key);
      const kit::Seat seat = weighted_.winner().seat;
      weighted_.withdraw(seat);
      by_f_.withdraw(seat);
      const NodeId node = seats_.vacate(seat);
      const Cost g = frontier_.close(node);
      if (hopeless(node, g)) {
        observer.dropped(forward, node);
        continue;
      }
      if (!budget.spend()) {
        best_.prove(fmin, options_.weight, observer);
        return best_.answer_at_limit();
      }
      observer.expanded(forward, node, g, {fmin});
      if (node == query.target) {
        best_.offer(frontier_.answer(node));
        best_.prove(fmin, options_.weight, observer);
      } else {
        frontier_.expand(node, g, observer, enqueue, hopeless);
      }
    }
    best_.prove(best_.cost(), options_.weight, observer);
    return best_.answer();
  }

  void prepare(Query query) { kit::prepare_heuristic(heuristic_, query); }
  std::size_t workspace_bytes() const {
    return frontier_.bytes() + seats_.bytes() + by_f_.bytes() + weighted_.bytes() + best_.bytes();
  }
  static constexpr RecordSizes record_sizes() {
    return {RecordSizes{}.node + kit::Seats::node_bytes, 2 * kit::Tournament::seat_bytes};
  }

 private:
  H heuristic_;
  SearchOptions options_;
  kit::Frontier<G> frontier_;
  kit::Seats seats_;
  kit::Tournament by_f_;
  kit::Tournament weighted_;
  kit::Incumbent best_;
};

}  // namespace pathlab::bounded
