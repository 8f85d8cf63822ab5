#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include <pathlab/experiments/explorer/trace.hpp>

namespace pathlab::detail {

// Each node's h as a trace goes on. A search may show its own, in place of a heuristic's.
class ShownEstimates {
 public:
  ShownEstimates(const Trace& trace, Cost unit)
      : trace_(trace),
        unit_(static_cast<double>(unit)),
        shows_any_(std::ranges::count(trace.numbers, "h", &Trace::Number::name) > 0) {}

  // Takes in the numbers that came before the event with this index, and passes each to `visit`.
  void advance_to(std::size_t event, const auto& visit) {
    for (; next_ < trace_.numbers.size() && trace_.numbers[next_].after <= event; ++next_) {
      const Trace::Number& number = trace_.numbers[next_];
      if (number.name == "h") shown_[number.side][number.node] = std::llround(number.value * unit_);
      visit(number);
    }
  }
  void advance_to(std::size_t event) {
    advance_to(event, [](const Trace::Number& /*number*/) {});
  }

  bool exist(Side side) const { return shows_any_ || !trace_.estimates[side].empty(); }
  Cost h(Side side, NodeId node) const {
    if (const auto found = shown_[side].find(node); found != shown_[side].end())
      return found->second;
    return trace_.estimates[side].empty() ? 0 : trace_.estimates[side][node];
  }

 private:
  const Trace& trace_;
  double unit_;
  bool shows_any_;
  std::size_t next_ = 0;
  std::array<std::unordered_map<NodeId, Cost>, 2> shown_;
};

}  // namespace pathlab::detail
