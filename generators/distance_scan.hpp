#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <pathlab/generators/arcs.hpp>

namespace pathlab::detail {

// Dijkstra's search at its plainest. It defines instances (ranks, a scenario's lengths), which
// must not change when the measured searches do. The source must outlive it.
class DistanceScan {
 public:
  explicit DistanceScan(const Source& source);

  // Gives `settle` each node and its distance, nearest first and then lowest number first, for as
  // long as it returns true.
  void run(NodeId start, const std::function<bool(NodeId, Cost)>& settle);

 private:
  const GridMap* map_;
  std::optional<OutArcs> arcs_;
  std::vector<Cost> distances_;
};

}  // namespace pathlab::detail
