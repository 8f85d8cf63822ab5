#pragma once

#include <pathlab/algorithms/queues/open_queue.hpp>
#include <pathlab/algorithms/search/labels.hpp>
#include <pathlab/algorithms/search/prefetcher.hpp>
#include <pathlab/algorithms/search/successors.hpp>

namespace pathlab::detail {

// A queue for keys that grow by up to `growth` times an arc's cost. Its buckets cover ordinary
// arcs; the rare long one goes to the heap.
template <Graph G>
OpenQueue make_queue(const G& graph, const SearchOptions& options, Cost growth) {
  if (options.queue == QueueKind::heap) return OpenQueue(options.ties);
  const CostProfile& costs = graph.costs();
  const Cost ordinary = std::max<Cost>(1, std::min(costs.dearest, 8 * costs.typical));
  // The frontier of a map grows with the square root of its size.
  const std::size_t buckets = std::size_t{16} << std::bit_width(graph.node_count()) / 2;
  const Cost span = growth * std::min(ordinary, infinite_cost / std::max<Cost>(growth, 1));
  return {options.ties, {span, std::clamp<std::size_t>(buckets, 128, 1 << 16)}};
}

// One side of a search: its labels and its open list. The algorithm supplies the keys, and decides
// when to expand and when to stop.
template <Graph G, bool shared = false>
class alignas(shared ? 128 : alignof(Cost)) Frontier {
 public:
  Frontier(const G& graph, Side side, const Heuristic auto& heuristic, const SearchOptions& options,
           Cost key_growth)
      : labels(graph.node_count(), graph.costs().path_bound),
        queue(make_queue(graph, options, key_growth)),
        graph_(graph),
        side_(side),
        reopen_(options.reopen),
        prefetcher_(graph, side, heuristic) {}

  void start(NodeId node, auto& observer) {
    labels.reset();
    queue.clear();
    prefetcher_.reset();
    reopened_ = false;
    open_count_ = 1;
    labels.open(node, 0, node);
    observer.opened(side_, node, node, 0, NodeState::fresh);
  }

  // The first entry of an open node, or null. Algorithms with several queues name one.
  const Entry* best() { return best_in(queue); }
  const Entry* best_in(OpenQueue& entries) {
    // With reopening, a stale entry's node may come back to life, and all queues must agree on it.
    const auto dead = [&](const Entry& entry) {
      return !reopen_ && !labels.still_open(entry.node());
    };
    for (; !entries.empty(); entries.pop()) {
      const Entry& entry = entries.top(dead);
      if (labels.still_open(entry.node())) return &entry;
    }
    return nullptr;
  }

  // Closes the node that best() or best_in() has just found, and returns its g.
  Cost close(NodeId node) { return close(node, queue); }
  Cost close(NodeId node, OpenQueue& entries) {
    entries.pop();
    labels.close(node);
    --open_count_;
    return labels.g(node);
  }

  // Relaxes the arcs of a closed node, and calls enqueue(next, next_g) for each label it improves.
  void expand(NodeId node, Cost g, auto& observer, auto&& enqueue) {
    expand(node, g, observer, enqueue, [](NodeId) { return false; });
  }
  void expand(NodeId node, Cost g, auto& observer, auto&& enqueue, auto&& skip) {
    const auto improve = [&](NodeId next, Cost next_g) {
      if (skip(next)) return;
      if (labels.closed(next)) [[unlikely]] {
        if (!reopen_) return;
        reopened_ = true;
      }
      observer.opened(side_, next, node, next_g, labels.state(next));
      open_count_ += !labels.is_open(next);
      labels.open(next, next_g, node);
      enqueue(next, next_g);
      prefetcher_.opened(next, labels);
    };
    observer.generated(side_, for_each_improvement(graph_, side_, node, g, labels, improve));
  }

  // Once a node has been reopened, a path of parents may be cheaper than the label at its end.
  bool reopened() const { return reopened_; }
  std::size_t open_count() const { return open_count_; }
  std::size_t bytes() const { return labels.bytes() + queue.bytes() + prefetcher_.bytes(); }

  Labels<shared> labels;
  OpenQueue queue;

 private:
  const G& graph_;
  Side side_;
  bool reopen_;
  bool reopened_ = false;
  std::size_t open_count_ = 0;
  BlockPrefetcher<G> prefetcher_;
};

}  // namespace pathlab::detail
