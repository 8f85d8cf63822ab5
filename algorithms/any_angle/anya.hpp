#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <pathlab/algorithms/any_angle/turn_frontier.hpp>

namespace pathlab {

// Anya (Harabor, Grastien, Öz and Aksakalli, "Optimal any-angle pathfinding in practice", JAIR
// 2016) is A* over intervals of rows, each with the corner from which it is seen, its root. It
// finds a shortest path, and builds nothing first but a packed copy of the map.
//
// Here a root waits in the open list too, and casts its intervals only when it is expanded. So it
// does that once, by its best path. Expansions are those of roots; intervals have their own
// counter.
class Anya {
 public:
  explicit Anya(const CornerMap& map, const Limits& limits = {})
      : Anya(std::make_shared<const detail::Scanner>(map), limits) {}
  Anya(std::shared_ptr<const detail::Scanner> scanner, const Limits& limits)
      : scanner_(std::move(scanner)), limits_(limits), frontier_(*scanner_) {}

  template <class Observer = Unobserved>
  [[gnu::flatten]] Answer solve(Query query, Observer&& observer = {}) {
    cones_.clear();
    unused_.clear();
    frontier_.start(query, observer);
    const detail::Corner target = frontier_.place(frontier_.target());
    Budget expansions(limits_);
    Budget sweeps({.seconds = limits_.seconds});

    while (!frontier_.empty()) {
      const auto entry = frontier_.pop();
      const NodeId root = entry.node;
      const detail::Corner from = frontier_.place(root);
      const double g = frontier_.g(root);
      const auto see = [&](NodeId next) {
        const detail::Corner at = scanner_->corners()[next];
        const double length = g + length_between(from, at);
        observer.generated(forward, 1);
        if (frontier_.improves(next, length))
          frontier_.open(next, root, length, length_between(at, target), observer);
      };
      const auto queue = [&](const detail::Cone& cone) {
        frontier_.push(g + length_through(from, cone, target), root, keep(cone), observer);
      };
      const auto sweep = [&](const detail::Cone& cone) {
        observer.count("intervals");
        scanner_->sweep(from, cone, see, queue);
      };

      if (entry.tag != 0) {
        if (!sweeps.spend()) return {Outcome::limit};
        sweep(take(entry.tag));
        continue;
      }
      if (frontier_.is_stale(entry)) continue;
      if (!expansions.spend()) return {Outcome::limit};
      frontier_.close(entry, observer);
      if (root == frontier_.target()) return frontier_.answer();
      if (scanner_->reaches(from, target)) {
        frontier_.open_target(root, observer);
      } else if (root == frontier_.source()) {
        scanner_->look_around(from, see, sweep);
      } else {
        scanner_->look_beyond(from, frontier_.turn(root), see, sweep);
      }
    }
    return {Outcome::unreachable};
  }

  std::size_t workspace_bytes() const {
    return scanner_->bytes() + frontier_.bytes() + detail::allocated_bytes(cones_, unused_);
  }
  static constexpr RecordSizes record_sizes() {
    RecordSizes sizes = detail::TurnFrontier::record_sizes();
    sizes.entry += sizeof(detail::Cone);
    return sizes;
  }

 private:
  // The shortest way from the root through the cone's interval to the target, if nothing were
  // blocked. A target on the near side of the row is mirrored in it.
  static double length_through(detail::Corner root, const detail::Cone& cone,
                               detail::Corner target) {
    const double x =
        (cone.quadrant & detail::eastward) != 0 ? target.x - root.x : root.x - target.x;
    const double y =
        (cone.quadrant & detail::southward) != 0 ? target.y - root.y : root.y - target.y;
    const double row = cone.row;
    const double beyond = std::abs(y - row);
    constexpr double per_step = 1.0 / (detail::Slope{1} << detail::slope_bits);
    const double crossing =
        row * std::clamp(x / (row + beyond), per_step * static_cast<double>(cone.low),
                         per_step * static_cast<double>(cone.end));
    return detail::hypotenuse(crossing, row) + detail::hypotenuse(x - crossing, beyond);
  }

  // Stores a cone while it is in the open list, and gives the tag for its entry.
  std::uint32_t keep(const detail::Cone& cone) {
    if (unused_.empty()) {
      cones_.push_back(cone);
      return static_cast<std::uint32_t>(cones_.size());
    }
    const std::uint32_t tag = unused_.back();
    unused_.pop_back();
    cones_[tag - 1] = cone;
    return tag;
  }
  detail::Cone take(std::uint32_t tag) {
    unused_.push_back(tag);
    return cones_[tag - 1];
  }

  std::shared_ptr<const detail::Scanner> scanner_;
  Limits limits_;
  detail::TurnFrontier frontier_;
  std::vector<detail::Cone> cones_;
  std::vector<std::uint32_t> unused_;
};

}  // namespace pathlab
