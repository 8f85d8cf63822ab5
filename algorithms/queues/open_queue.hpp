#pragma once

#include <pathlab/algorithms/queues/bucket_ring.hpp>
#include <pathlab/algorithms/queues/piled_heap.hpp>

// How open nodes are kept in order. OpenQueue, which searches use through kit::Queue, is made of
// a BucketRing and a PiledHeap, and entry.hpp defines the order that they share. BatchQueue gives
// up the order within a bucket, for the batched search alone.
namespace pathlab::detail {

// A bucket ring in front of a heap. The heap takes what the ring refuses, so any keys in any order
// are safe; without a key span it takes everything. The order of leaving is always the same.
class OpenQueue {
 public:
  explicit OpenQueue(Ties ties) : OpenQueue(ties, {}) {}
  OpenQueue(Ties ties, RingShape shape, bool piled = false)
      : make_entry_(ties), ring_(shape), heap_(ties, piled) {}

  bool empty() const { return ring_.size() == 0 && heap_.empty(); }
  std::size_t size() const { return ring_.size() + heap_.size(); }
  std::size_t bytes() const { return ring_.bytes() + heap_.bytes(); }

  void clear() {
    make_entry_.restart();
    ring_.clear();
    heap_.clear();
  }

  void push(Key key, Cost g, NodeId node) {
    const Entry entry = make_entry_(key, g, node);
    if (!ring_.try_push(entry)) heap_.push(entry);
  }

  // Entries for which dead(entry) is true may be discarded on the way, but not all of them.
  const Entry& top(const auto& dead) {
    const Entry* best = ring_.size() == 0 ? nullptr : &ring_.top(dead);
    top_in_heap_ = !heap_.empty() && (best == nullptr || precedes(heap_.top(), *best));
    if (top_in_heap_) best = &heap_.top();
    ring_.advance_to(best->key);
    return *best;
  }

  // Removes what top() returned; nothing may be pushed in between.
  void pop() { top_in_heap_ ? heap_.pop() : ring_.pop(); }

 private:
  EntryMaker make_entry_;
  BucketRing ring_;
  PiledHeap heap_;
  bool top_in_heap_ = false;
};

}  // namespace pathlab::detail
