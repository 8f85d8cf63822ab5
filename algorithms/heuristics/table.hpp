#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include <pathlab/algorithms/heuristics/heuristic.hpp>

namespace pathlab::detail {

// Estimates that were made elsewhere. A goal without a table gets zero everywhere.
class TableHeuristic {
 public:
  // By side, then by goal: an estimate for every node.
  using Tables = std::array<std::map<NodeId, std::vector<Cost>>, 2>;

  explicit TableHeuristic(std::shared_ptr<const Tables> tables) : tables_(std::move(tables)) {}

  void aim(NodeId goal, Side side) {
    const auto found = (*tables_)[side].find(goal);
    estimates_ = found != (*tables_)[side].end() ? found->second.data() : nullptr;
  }
  Cost operator()(NodeId node) const { return estimates_ != nullptr ? estimates_[node] : 0; }

  std::size_t table_bytes() const {
    std::size_t bytes = 0;
    for (const auto& side : *tables_) {
      for (const auto& [goal, estimates] : side) bytes += allocated_bytes(estimates);
    }
    return bytes;
  }

 private:
  std::shared_ptr<const Tables> tables_;
  const Cost* estimates_ = nullptr;
};

}  // namespace pathlab::detail
