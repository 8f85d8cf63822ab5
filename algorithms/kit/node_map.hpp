#pragma once

#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::kit {

// Whatever else a search keeps for a node, such as the round in which it was last expanded. A node
// that has not been set since clear() has the value T{}.
template <class T>
class NodeMap {
 public:
  T get(NodeId node) const {
    return node < slots_.size() && slots_[node].stamp == stamp_ ? slots_[node].value : T{};
  }

  void set(NodeId node, T value) {
    if (node >= slots_.size()) slots_.resize(std::size_t{node} + 1);
    slots_[node] = {value, stamp_};
  }

  // Takes constant time on average.
  void clear() {
    if (++stamp_ == 0) slots_.clear();
  }

  std::size_t bytes() const { return detail::allocated_bytes(slots_); }

 private:
  struct Slot {
    T value{};
    std::uint32_t stamp = 0;
  };

  std::vector<Slot> slots_;
  std::uint32_t stamp_ = 0;
};

}  // namespace pathlab::kit
