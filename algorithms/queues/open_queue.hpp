#pragma once

#include <pathlab/algorithms/queues/bucket_ring.hpp>
#include <pathlab/algorithms/queues/piled_heap.hpp>

// How open nodes are kept in order. OpenQueue, which searches use through kit::Queue, is made of
// a BucketRing and a PiledHeap, and entry.hpp defines the order that they share. BatchQueue gives
// up the order within a bucket, for the batched search alone, and StepQueue serves GridFrontier.
namespace pathlab::detail {

// A bucket ring in front of a heap. The heap takes what the ring refuses, so any keys in any order
// are safe; without a key span it takes everything. The order of leaving is always the same.
class OpenQueue {
 public:
  explicit OpenQueue(Ties ties) : OpenQueue(ties, {}) {}
  // With `piled` there is no ring. Merging with one needs each entry's ticket, and Piles keep none.
  // Ties by name take the heap alone, so that a push to the ring never has to test for them.
  OpenQueue(Ties ties, RingShape shape, bool piled = false)
      : make_entry_(ties),
        ring_(piled || ties == Ties::name ? RingShape{} : shape),
        heap_(ties, piled) {}

  bool empty() const { return ring_.empty() && heap_.empty(); }
  std::size_t size() const { return ring_.size() + heap_.size(); }
  std::size_t bytes() const { return ring_.bytes() + heap_.bytes(); }

  void clear() {
    make_entry_.restart();
    ring_.clear();
    heap_.clear();
  }

  void push(Key key, Cost g, NodeId node) { ring_.push(make_entry_(key, g, node), heap_); }

  // Entries for which dead(entry) is true may be discarded on the way, but not all of them.
  const Entry& top(const auto& dead) {
    SortedRun& front = ring_.front();
    if (front.empty() && ring_.has_buckets()) {
      ring_.advance(heap_.empty() ? infinite_cost : heap_.top().key, dead);
    }
    // The top of an empty front comes after all entries.
    top_in_heap_ = !heap_.empty() && leaves_before(heap_.top(), front.top());
    return top_in_heap_ ? heap_.top() : front.top();
  }

  // Removes what top() returned; nothing may be pushed in between.
  void pop() { top_in_heap_ ? heap_.pop() : ring_.front().pop(); }

  // A guess, for prefetching, at the node that will be popped after `others` more; or no_node.
  NodeId upcoming(std::size_t others) const { return ring_.front().upcoming(others); }

  // In no order, and once for each entry.
  void for_each_node(auto&& visit) const {
    ring_.for_each_node(visit);
    heap_.for_each_node(visit);
  }

 private:
  EntryMaker make_entry_;
  BucketRing ring_;
  PiledHeap heap_;
  bool top_in_heap_ = false;
};

}  // namespace pathlab::detail
