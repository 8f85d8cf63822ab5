#pragma once

#include <algorithm>
#include <vector>

#include <pathlab/algorithms/heuristics/any_heuristic.hpp>

namespace pathlab::detail {

// The largest of several estimates. It keeps whatever guarantee they all have.
struct MaximumHeuristic {
  std::vector<AnyHeuristic> parts;

  void prepare(NodeId goal, Side side) {
    for (AnyHeuristic& part : parts) part.prepare(goal, side);
  }
  void aim(NodeId goal, Side side) {
    for (AnyHeuristic& part : parts) part.aim(goal, side);
  }
  Cost operator()(NodeId node) const {
    Cost largest = 0;
    for (const AnyHeuristic& part : parts) largest = std::max(largest, part(node));
    return largest;
  }
  std::size_t table_bytes() const {
    std::size_t bytes = 0;
    for (const AnyHeuristic& part : parts) bytes += part.table_bytes();
    return bytes;
  }
};

}  // namespace pathlab::detail
