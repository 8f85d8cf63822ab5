#pragma once

#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include <pathlab/algorithms/any_angle/line_of_sight.hpp>
#include <pathlab/algorithms/kit/kit.hpp>

namespace pathlab::detail {

// What Theta* and Lazy Theta* share: A*'s labels and queue, where a parent need not be a neighbour.
template <Heuristic H>
class SightFrontier {
 public:
  // The grid is corner_grid(map).
  SightFrontier(const Grid& grid, H heuristic, const CornerMap& map,
                const SearchOptions& options = {})
      : grid_(grid),
        limits_(options.limits),
        labels_(grid),
        map_(map),
        heuristic_(std::move(heuristic)),
        priority_(options.weight),
        queue_(grid, options, priority_.growth()) {}

  void prepare(Query query) { kit::prepare_heuristic(heuristic_, query); }
  std::size_t workspace_bytes() const {
    return labels_.bytes() + queue_.bytes() + allocated_bytes(path_);
  }

 protected:
  void start(Query query, auto& observer) {
    heuristic_.aim(query.target, forward);
    labels_.reset();
    queue_.clear();
    offer(query.source, 0, query.source, observer);
  }

  // Takes the first open node off the queue; no_node if there is none.
  NodeId pop() {
    while (const kit::Candidate first = queue_.top()) {
      queue_.pop();
      if (labels_.state(first.node) == NodeState::open) return first.node;
    }
    return no_node;
  }

  // A later node may find a shortcut, so the key is no lower bound, and the observer is told none.
  void close(NodeId node, auto& observer) {
    labels_.close(node);
    observer.expanded(forward, node, labels_.g(node), {0, 0});
  }

  // Calls visit(next, step) for each neighbour that is not closed.
  void for_each_successor(NodeId node, auto& observer, auto&& visit) {
    observer.generated(forward, static_cast<std::size_t>(std::popcount(grid_.legal_moves(node))));
    grid_.for_each_arc(forward, node, [&](NodeId next, Cost step) {
      if (labels_.state(next) != NodeState::closed) visit(next, step);
    });
  }

  // Opens the node with this parent, if that is better than what it has.
  void offer(NodeId node, Cost g, NodeId parent, auto& observer) {
    if (!labels_.improves(node, g)) return;
    observer.opened(forward, node, parent, g, labels_.state(node));
    labels_.open(node, g, parent);
    queue_.push(priority_(g, heuristic_(node)), g, node);
    observer.queued(forward, queue_.size());
  }

  bool checks_sight(NodeId from, NodeId to, auto& observer) const {
    observer.count("sight_checks");
    return sees(map_, from, to);
  }

  // The g of a node, straight from this parent.
  Cost g_from(NodeId parent, NodeId node) const {
    return labels_.g(parent) + std::lround(map_.distance(parent, node) * CornerMap::unit);
  }

  Answer answer(NodeId target) {
    trace_back(labels_, target, forward, path_);
    return {Outcome::found, map_.cost_of(path_), path_};
  }

  const Grid& grid_;
  Limits limits_;
  kit::Labels labels_;

 private:
  const CornerMap& map_;
  H heuristic_;
  LinearPriority priority_;
  kit::Queue queue_;
  std::vector<NodeId> path_;
};

}  // namespace pathlab::detail
