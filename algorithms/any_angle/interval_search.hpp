#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <pathlab/algorithms/any_angle/turn_frontier.hpp>

namespace pathlab::detail {

// What an IntervalSearch asks about turning corners. This guide works it all out from the map,
// which makes the search Anya. An index has a guide with the same members.
struct ScanningGuide {
  const Scanner& scanner;
  Corner target;

  bool sees_target(NodeId /*corner*/, Corner at) const { return scanner.reaches(at, target); }
  // False if no path leads from here to the target.
  bool is_useful(NodeId /*corner*/) const { return true; }
  double estimate(NodeId /*corner*/, Corner at) const { return length_between(at, target); }
  // Asked at each expansion. True if the estimates have just risen.
  bool learns() { return false; }
  void go_on(NodeId /*corner*/, Corner at, const Turn& turn, auto&& see, auto&& cast) const {
    scanner.look_beyond(at, turn, see, cast);
  }
};

// A* over intervals of rows, each with the corner from which it is seen, its root. A root waits in
// the open list too, and casts its intervals only when it is expanded, so by its best path alone.
// Expansions are those of roots. Intervals have a counter of their own.
class IntervalSearch {
 public:
  IntervalSearch(const Scanner& scanner, const Limits& limits)
      : scanner_(scanner), limits_(limits), frontier_(scanner) {}

  [[gnu::flatten]] Answer solve(Query query, auto& guide, auto& observer) {
    cones_.clear();
    unused_.clear();
    frontier_.start(query, observer);
    const Corner target = frontier_.place(frontier_.target());
    Budget expansions(limits_);
    Budget sweeps({.seconds = limits_.seconds});

    while (!frontier_.empty()) {
      const auto entry = frontier_.pop();
      const NodeId root = entry.node;
      const Corner from = frontier_.place(root);
      const double g = frontier_.g(root);
      const auto see = [&](NodeId next) {
        const Corner at = scanner_.corners()[next];
        const double length = g + length_between(from, at);
        observer.generated(forward, 1);
        if (frontier_.improves(next, length) && guide.is_useful(next))
          frontier_.open(next, root, length, guide.estimate(next, at), observer);
      };
      const auto queue = [&](const Cone& cone) {
        frontier_.push(g + length_through(from, cone, target), root, keep(cone), observer);
      };
      const auto sweep = [&](const Cone& cone) {
        observer.count("intervals");
        // Going back to the open list now and then stops a cone that leads away from the target.
        scanner_.sweep(from, cone, 2 * cone.row + 12, see, queue);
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
      if (guide.sees_target(root, from)) {
        frontier_.open_target(root, observer);
      } else if (root == frontier_.source()) {
        scanner_.look_around(from, see, sweep);
      } else {
        if (guide.learns()) frontier_.estimate_again(guide, observer);
        guide.go_on(root, from, frontier_.turn(root), see, sweep);
      }
    }
    return {Outcome::unreachable};
  }

  std::size_t bytes() const { return frontier_.bytes() + allocated_bytes(cones_, unused_); }

 private:
  // The shortest way from the root through the cone's interval to the target, if nothing were
  // blocked. A target on the near side of the row is mirrored in it.
  static double length_through(Corner root, const Cone& cone, Corner target) {
    const double x = (cone.quadrant & eastward) != 0 ? target.x - root.x : root.x - target.x;
    const double y = (cone.quadrant & southward) != 0 ? target.y - root.y : root.y - target.y;
    const double row = cone.row;
    const double beyond = std::abs(y - row);
    constexpr double per_step = 1.0 / (Slope{1} << slope_bits);
    const double crossing =
        row * std::clamp(x / (row + beyond), per_step * static_cast<double>(cone.low),
                         per_step * static_cast<double>(cone.end));
    return hypotenuse(crossing, row) + hypotenuse(x - crossing, beyond);
  }

  // Stores a cone while it is in the open list, and gives the tag for its entry.
  std::uint32_t keep(const Cone& cone) {
    if (unused_.empty()) {
      cones_.push_back(cone);
      return static_cast<std::uint32_t>(cones_.size());
    }
    const std::uint32_t tag = unused_.back();
    unused_.pop_back();
    cones_[tag - 1] = cone;
    return tag;
  }
  Cone take(std::uint32_t tag) {
    unused_.push_back(tag);
    return cones_[tag - 1];
  }

  const Scanner& scanner_;
  Limits limits_;
  TurnFrontier frontier_;
  std::vector<Cone> cones_;
  std::vector<std::uint32_t> unused_;
};

}  // namespace pathlab::detail
