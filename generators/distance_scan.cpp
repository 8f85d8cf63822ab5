#include <queue>

#include <pathlab/generators/distance_scan.hpp>
#include <pathlab/generators/node_names.hpp>

namespace pathlab::detail {

DistanceScan::DistanceScan(const Source& source)
    : map_(std::get_if<GridMap>(&source.graph)), distances_(node_count(source)) {
  if (map_ == nullptr) arcs_.emplace(std::get<Network>(source.graph));
}

void DistanceScan::run(NodeId start, const std::function<bool(NodeId, Cost)>& settle) {
  using Entry = std::pair<Cost, NodeId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto relax = [&](const Arc& arc) {
    const Cost distance = distances_[arc.from] + arc.cost;
    if (distance >= distances_[arc.to]) return;
    distances_[arc.to] = distance;
    open.emplace(distance, arc.to);
  };
  distances_.assign(distances_.size(), infinite_cost);
  distances_[start] = 0;
  open.emplace(0, start);
  while (!open.empty()) {
    const auto [distance, node] = open.top();
    open.pop();
    if (distance > distances_[node]) continue;
    if (!settle(node, distance)) return;
    if (map_ != nullptr) {
      for_each_move(*map_, node, relax);
    } else {
      for (std::size_t index = 0; index < arcs_->degree(node); ++index) {
        relax(arcs_->arc(node, index));
      }
    }
  }
}

}  // namespace pathlab::detail
