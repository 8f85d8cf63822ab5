#pragma once

#include <memory>

#include <pathlab/algorithms/any_angle/interval_search.hpp>

namespace pathlab {

// Anya (Harabor, Grastien, Öz and Aksakalli, "Optimal any-angle pathfinding in practice", JAIR
// 2016) finds a shortest any-angle path, and builds nothing first but a packed copy of the map.
// PackedRows and TurningCorners are that copy, Scanner casts rays over it, and IntervalSearch is
// the search, with its labels in a TurnFrontier.
class Anya {
 public:
  explicit Anya(const CornerMap& map, const Limits& limits = {})
      : scanner_(std::make_shared<const detail::Scanner>(map)), search_(*scanner_, limits) {}

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    detail::ScanningGuide guide{*scanner_, detail::corner_at(scanner_->map(), query.target)};
    return search_.solve(query, guide, observer);
  }

  std::size_t workspace_bytes() const { return scanner_->bytes() + search_.bytes(); }
  static constexpr RecordSizes record_sizes() {
    RecordSizes sizes = detail::TurnFrontier::record_sizes();
    sizes.entry += sizeof(detail::Cone);
    return sizes;
  }

 private:
  std::shared_ptr<const detail::Scanner> scanner_;  // stays in place if the search is moved
  detail::IntervalSearch search_;
};

}  // namespace pathlab
