#pragma once

#include <pathlab/algorithms/kit/focal_list.hpp>
#include <pathlab/algorithms/search/bounded/bounded.hpp>

namespace pathlab::bounded {

// Explicit estimation search (Thayer and Ruml 2011). With f^ = g + guide, it would like to expand
// the node with the fewest moves to go among those with f^ <= weight x the least f^. Failing that
// it takes the least f^. Either must have f^ <= weight x fmin, or else the least f raises fmin.
class EesRule {
 public:
  EesRule(const Graph auto& graph, const SearchOptions& options)
      : weight_(options.weight), path_bound_(graph.costs().path_bound), focal_(options.weight) {}

  void clear() {
    by_estimate_.clear();
    focal_.clear();
    source_.reset();
  }

  void enter(const OpenNode& node, const Guides& guides, auto& observer) {
    const Cost distance = guides.distance ? (*guides.distance)(node.id) : node.h;
    if (!source_) source_ = {node.h, distance};
    const Cost guide = guides.cost ? (*guides.cost)(node.id) : corrected(node.g, node.h, distance);
    kit::show_cost(observer, "guide", guide, node.id);
    kit::show_cost(observer, "d", distance, node.id);
    by_estimate_.enter(node.seat, node.g + guide, distance);
    focal_.enter(node.seat, node.g + guide, distance);
  }

  kit::Seat take(Cost fmin, kit::Seat least_f) {
    kit::Seat seat = least_f;
    if (const auto least = by_estimate_.winner(); kit::is_within(least.key, weight_, fmin)) {
      const auto nearest = focal_.best(least.key);
      seat = kit::is_within(nearest.tie, weight_, fmin) ? nearest.seat : least.seat;
    }
    by_estimate_.withdraw(seat);
    focal_.withdraw(seat);
    return seat;
  }

  std::size_t bytes() const { return by_estimate_.bytes() + focal_.bytes(); }
  static constexpr std::size_t seat_bytes =
      kit::Tournament::seat_bytes + kit::FocalList::seat_bytes;

 private:
  struct Estimates {
    Cost h;
    Cost distance;
  };

  // The default guide. The rise of f along a node's path is the error of h seen so far. The moves
  // still to go are expected to add as much error each as those that the path has gained.
  Cost corrected(Cost g, Cost h, Cost distance) const {
    const auto error = static_cast<double>(std::max<Cost>(g + h - source_->h, 0));
    const auto gained = static_cast<double>(std::max<Cost>(source_->distance - distance, 1));
    const double to_come = error * static_cast<double>(distance) / gained;
    return h + static_cast<Cost>(std::min(to_come, static_cast<double>(path_bound_)));
  }

  Fraction weight_;
  Cost path_bound_;
  std::optional<Estimates> source_;
  kit::Tournament by_estimate_;
  kit::FocalList focal_;
};

template <class G, class H>
using Ees = Search<G, H, EesRule>;

}  // namespace pathlab::bounded
