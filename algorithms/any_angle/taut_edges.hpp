#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <vector>

#include <pathlab/algorithms/any_angle/scanner.hpp>
#include <pathlab/algorithms/graph/growing_array.hpp>
#include <pathlab/algorithms/kit/progress.hpp>

namespace pathlab::detail {

// Joins the turning corners that see each other, where a taut path could go on at both ends. All of
// a corner's edges lie in two opposite quadrants. It has a list for each, sorted from steep to
// flat, so the edges by which a path may go on are the start or the end of one list.
class TautEdges {
 public:
  static constexpr std::size_t bytes_per_corner = 2 * sizeof(std::uint32_t);

  // Nothing, if there are more than `most_edges`, counted in each direction.
  static std::optional<TautEdges> find(const Scanner& scanner, std::size_t most_edges) {
    const TurningCorners& corners = scanner.corners();
    most_edges = std::min<std::size_t>(most_edges, std::numeric_limits<std::uint32_t>::max());
    TautEdges edges(corners);
    std::vector<Cone> cones;
    std::vector<NodeId> seen;
    const auto see = [&](NodeId next) { seen.push_back(next); };
    for (NodeId corner = 0; corner < corners.count(); ++corner) {
      if (corner % 64 == 0) kit::report_progress("joining corners", corner, corners.count());
      const Corner from = corners[corner];
      for (const int dy : {-1, 1}) {
        const Quadrant quadrant = passing_quadrant(corners.blocked(corner), 0, dy);
        seen.clear();
        scanner.look_along(from, quadrant, true, see);
        scanner.look_along(from, quadrant, false, see);
        cones.push_back({.quadrant = quadrant});
        scanner.sweep_all(from, cones, see);
        if (edges.heads_.size() + seen.size() > most_edges) return std::nullopt;
        std::ranges::sort(seen, [&](NodeId one, NodeId other) {
          const Corner to = corners[other];
          return flatness(from, corners[one], std::abs(to.x - from.x), std::abs(to.y - from.y)) < 0;
        });
        for (const NodeId head : seen) edges.heads_.push_back(head);
        edges.starts_.push_back(static_cast<std::uint32_t>(edges.heads_.size()));
      }
    }
    edges.heads_.push_back(no_node);  // so that prefetch() has an item at the end of the last list
    return edges;
  }

  std::size_t bytes() const { return heads_.bytes() + allocated_bytes(starts_); }

  void prefetch(NodeId corner) const {
    __builtin_prefetch(&heads_[starts_[2 * std::size_t{corner} + 1]]);
  }

  void for_each(NodeId corner, auto&& visit) const {
    const std::size_t list = 2 * std::size_t{corner};
    for (std::size_t edge = starts_[list]; edge < starts_[list + 2]; ++edge) visit(heads_[edge]);
  }

  void for_each_beyond(NodeId corner, const Turn& turn, auto&& visit) const {
    const std::size_t list = 2 * std::size_t{corner} + ((turn.quadrant & southward) != 0 ? 1 : 0);
    const std::int64_t first = starts_[list];
    const std::int64_t count = starts_[list + 1] - first;
    const std::int64_t step = turn.steeper ? 1 : -1;
    const std::int64_t bound = turn.steeper && turn.flatter ? 0 : step;
    const Corner from = (*corners_)[corner];
    std::int64_t edge = turn.steeper ? first : first + count - 1;
    for (std::int64_t left = count; left > 0; --left, edge += step) {
      const NodeId head = heads_[edge];
      if (bound * flatness(from, (*corners_)[head], turn.across, turn.along) > 0) break;
      visit(head);
    }
  }

 private:
  explicit TautEdges(const TurningCorners& corners) : corners_(&corners) {
    starts_.reserve(2 * std::size_t{corners.count()} + 1);
    starts_.push_back(0);
  }

  // Positive if the segment is flatter than the heading, and negative if it is steeper.
  static std::int64_t flatness(Corner from, Corner to, std::int64_t across, std::int64_t along) {
    return std::abs(to.x - from.x) * along - std::abs(to.y - from.y) * across;
  }

  const TurningCorners* corners_;
  std::vector<std::uint32_t> starts_;  // of each corner's northward list, and then its southward
  GrowingArray<NodeId> heads_;
};

}  // namespace pathlab::detail
