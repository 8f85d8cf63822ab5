#include <algorithm>

#include <pathlab/experiments/verify/region.hpp>

namespace pathlab::detail {

Region::Region(const PlainRules& rules, const Row& start, std::size_t most) : rules_(rules) {
  for (NodeId node = add(start); node < size() && size() < most; ++node) add_moves(node);
}

NodeId Region::add(const Row& row) {
  const auto [place, is_new] = nodes_.try_emplace(row, static_cast<NodeId>(size()));
  if (is_new) {
    rows_.push_back(&place->first);
    expanded_.push_back(false);
  }
  return place->second;
}

std::vector<NodeId> Region::add_moves(NodeId node) {
  const std::vector<PlainRules::Step> steps = rules_.steps(row(node));
  std::vector<NodeId> neighbours;
  neighbours.reserve(steps.size());
  for (const PlainRules::Step& step : steps) {
    neighbours.push_back(add(step.next));
    // An edge is listed once, by the end that comes first.
    if (!expanded_[node] && !expanded_[neighbours.back()])
      arcs_.push_back({node, neighbours.back(), step.cost});
  }
  expanded_[node] = true;
  return neighbours;
}

void Region::finish() {
  oracle_.emplace(Source{Network{.node_count = size(), .arcs = std::move(arcs_)}});
}

NodeId Region::find(const Row& row) const {
  const auto found = nodes_.find(row);
  return found == nodes_.end() ? no_node : found->second;
}

bool Region::is_whole() const {
  return std::find(expanded_.begin(), expanded_.end(), false) == expanded_.end();
}

const Region* WholeRegions::around(const Row& state) const {
  const std::scoped_lock lock(mutex_);
  double states = 0;
  for (const auto& region : regions_) {
    if (region->find(state) != no_node) return region.get();
    states += static_cast<double>(region->size());
  }
  if (states > most_states_for_boost) return nullptr;
  auto region =
      std::make_unique<Region>(rules_, state, static_cast<std::size_t>(most_states_for_boost) + 1);
  if (!region->is_whole()) return nullptr;
  region->finish();
  return regions_.emplace_back(std::move(region)).get();
}

}  // namespace pathlab::detail
