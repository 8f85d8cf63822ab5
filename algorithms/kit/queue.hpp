#pragma once

#include <algorithm>
#include <bit>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/algorithms/queues/open_queue.hpp>

namespace pathlab::kit {

// The least key goes first.
using Key = std::int64_t;

// A key that sorts as the number does, which may be negative or infinite but not NaN.
inline Key real_key(double number) {
  const Key magnitude = std::bit_cast<Key>(number) & std::numeric_limits<Key>::max();
  return number < 0 ? -magnitude : magnitude;
}

// The first node of a queue. If there is none it is false, and its key is above all others.
struct Candidate {
  Key key = infinite_cost;
  NodeId node = no_node;

  explicit operator bool() const { return node != no_node; }
};

template <Graph G, class LabelStore>
class Frontier;

// Nodes in order of their keys, which may come in any order. No entry is ever updated: a node with
// a better label is pushed again, and Frontier::best_in passes over the entries of closed nodes.
class Queue {
 public:
  // For keys that follow no pattern, such as real ones.
  [[gnu::noinline]] explicit Queue(Ties ties = Ties::high_g) : entries_(ties) {}
  // For keys that exceed the least by up to `key_growth` times an arc's cost: 1 for g, and 2 for
  // g + h. This is a hint, which changes only the time.
  template <Graph G>
  [[gnu::noinline]] Queue(const G& graph, const SearchOptions& options, Cost key_growth)
      : entries_(options.ties,
                 options.queue == QueueKind::heap || has_few_keys<G> ? detail::RingShape{}
                                                                     : ring_for(graph, key_growth),
                 options.queue == QueueKind::bucket && has_few_keys<G>) {}

  // The g breaks ties.
  void push(Key key, Cost g, NodeId node) { entries_.push(key, g, node); }

  // The first entry, even if its node has been closed since.
  Candidate top() {
    if (entries_.empty()) return {};
    const detail::Entry& first = entries_.top([](const detail::Entry&) { return false; });
    return {first.key, first.node()};
  }
  // Removes the entry that was just found. Nothing may be pushed in between.
  void pop() { entries_.pop(); }

  [[gnu::noinline]] void clear() { entries_.clear(); }
  // Counts stale entries too.
  std::size_t size() const { return entries_.size(); }
  std::size_t bytes() const { return entries_.bytes(); }

 private:
  template <Graph G, class LabelStore>
  friend class Frontier;

  // On a puzzle, piles take the place of the ring.
  template <class G>
  static constexpr bool has_few_keys = detail::Grows<G> && !detail::HasWideCosts<G>;

  // The buckets cover ordinary arcs; the rare long one goes to the heap.
  template <Graph G>
  static detail::RingShape ring_for(const G& graph, Cost growth) {
    const CostProfile& costs = graph.costs();
    const Cost ordinary = std::max<Cost>(1, std::min(costs.dearest, 8 * costs.typical));
    // The frontier of a map grows with the square root of its size.
    const std::size_t buckets =
        detail::Grows<G> ? 256 : (std::size_t{1} << std::bit_width(graph.node_count()) / 2) / 2;
    const Cost span = growth * std::min(ordinary, infinite_cost / std::max<Cost>(growth, 1));
    return {span, std::clamp<std::size_t>(buckets, 64, 4096)};
  }

  detail::OpenQueue entries_;
};

}  // namespace pathlab::kit
