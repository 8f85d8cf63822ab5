#pragma once

#include <pathlab/algorithms/queues/bucket_ring.hpp>
#include <pathlab/algorithms/queues/heap.hpp>

namespace pathlab::detail {

// A bucket ring in front of a heap. The heap takes what the ring refuses, so any keys in any order
// are safe; without a key span it takes everything. The order of leaving is always the same.
class OpenQueue {
 public:
  OpenQueue(Ties ties, Key key_span) : make_entry_(ties), ring_(key_span) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return ring_.bytes() + heap_.bytes(); }

  void clear() {
    make_entry_.restart();
    ring_.clear();
    heap_.clear();
    size_ = 0;
  }

  void push(Key key, Cost g, NodeId node) {
    const Entry entry = make_entry_(key, g, node);
    if (!ring_.try_push(entry)) heap_.push(entry.key, entry.tie, entry.ticket_and_node);
    ++size_;
  }

  const Entry& top() {
    const Entry* best = ring_.empty() ? nullptr : &ring_.top();
    top_in_heap_ = !heap_.empty() && (best == nullptr || precedes(heap_.top(), *best));
    if (top_in_heap_) best = &heap_.top();
    ring_.advance_to(best->key);
    return *best;
  }

  // Removes what top() returned; nothing may be pushed in between.
  void pop() {
    top_in_heap_ ? heap_.pop() : ring_.pop();
    --size_;
  }

 private:
  EntryMaker make_entry_;
  BucketRing ring_;
  Heap heap_;
  std::size_t size_ = 0;
  bool top_in_heap_ = false;
};

}  // namespace pathlab::detail
