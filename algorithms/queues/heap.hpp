#pragma once

#include <vector>

#include <pathlab/algorithms/queues/entry.hpp>

namespace pathlab::detail {

// A binary heap with no decrease-key: a better label is pushed again, and the old entry goes stale.
class Heap {
 public:
  Heap() = default;
  // With ranks, a node's rank takes the place of its entry's tie.
  explicit Heap(const NodeId* ranks) : ranks_(ranks) {}

  bool empty() const { return entries_.empty(); }
  std::size_t size() const { return entries_.size(); }
  void clear() { entries_.clear(); }
  std::size_t bytes() const { return allocated_bytes(entries_); }
  const Entry& top() const { return entries_.front(); }

  [[gnu::noinline]] void push(Key key, std::uint64_t tie, std::uint64_t ticket_and_node) {
    if (ranks_ != nullptr) tie = ranks_[static_cast<NodeId>(ticket_and_node)];
    entries_.emplace_back();
    rise(entries_.size() - 1, {key, tie, ticket_and_node});
  }

  // The hole sinks all the way before the last entry rises from it. That entry nearly always
  // belongs near the bottom, and sinking needs no unpredictable branch.
  [[gnu::noinline]] void pop() {
    const std::size_t last = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += precedes(entries_[child + 1], entries_[child]);
      entries_[hole] = entries_[child];
      hole = child;
    }
    if (hole != last) rise(hole, entries_[last]);
    entries_.pop_back();
  }

  void for_each_node(auto&& visit) const {
    for (const Entry& entry : entries_) visit(entry.node());
  }

 private:
  void rise(std::size_t hole, const Entry entry) {
    for (; hole > 0 && precedes(entry, entries_[(hole - 1) / 2]); hole = (hole - 1) / 2) {
      entries_[hole] = entries_[(hole - 1) / 2];
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
  const NodeId* ranks_ = nullptr;
};

}  // namespace pathlab::detail
