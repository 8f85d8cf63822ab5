#include <numeric>

#include <pathlab/generators/arcs.hpp>

namespace pathlab::detail {

OutArcs::OutArcs(const Network& network) : arcs_(network.arcs), first_(network.node_count + 1) {
  for (const Arc& listed : arcs_) {
    ++first_[listed.from];
    if (!network.directed) ++first_[listed.to];
  }
  // Each entry now ends its node's run, and filling backward leaves it at the start.
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  indices_.resize(first_.back());
  for (auto index = static_cast<std::uint32_t>(arcs_.size()); index-- > 0;) {
    indices_[--first_[arcs_[index].from]] = index;
    if (!network.directed) indices_[--first_[arcs_[index].to]] = index;
  }
}

}  // namespace pathlab::detail
