#pragma once

#include <pathlab/algorithms/queues/heap.hpp>
#include <pathlab/algorithms/queues/piles.hpp>

namespace pathlab::detail {

// Either a Heap or Piles. The choice is tested here, so entries that go to the ring of an OpenQueue
// never pay for that test.
class PiledHeap {
 public:
  PiledHeap(Ties ties, bool piled)
      : piled_(piled && ties != Ties::name), heap_(ties.ranks), piles_(ties) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return piled_ ? piles_.bytes() : heap_.bytes(); }
  const Entry& top() const { return piled_ ? piles_.top() : heap_.top(); }

  void clear() {
    size_ = 0;
    piled_ ? piles_.clear() : heap_.clear();
  }
  void push(const Entry& entry) {
    ++size_;
    piled_ ? piles_.push(entry.key, entry.tie, entry.ticket_and_node)
           : heap_.push(entry.key, entry.tie, entry.ticket_and_node);
  }
  void pop() {
    --size_;
    piled_ ? piles_.pop() : heap_.pop();
  }
  void for_each_node(auto&& visit) const {
    piled_ ? piles_.for_each_node(visit) : heap_.for_each_node(visit);
  }

 private:
  std::size_t size_ = 0;
  bool piled_;
  Heap heap_;
  Piles piles_;
};

}  // namespace pathlab::detail
