#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <pathlab/algorithms/any_angle/taut_edges.hpp>
#include <pathlab/algorithms/indexes/short_queue.hpp>

namespace pathlab::detail {

// Lower bounds from landmarks, as in heuristics/landmarks.hpp, for a target that is not in the
// graph. Each connected part of the graph has landmarks of its own. Distances are rounded down to
// 16 bits, so that a corner's row is one cache line and a few vector instructions. The bounds are
// therefore admissible, but not quite consistent.
class CornerLandmarks {
  static constexpr std::size_t count = 32;
  using Steps = std::int16_t;
  struct alignas(64) Row : std::array<Steps, count> {};

 public:
  // With what is needed only while building.
  static constexpr std::size_t bytes_per_corner = sizeof(Row) + 64;

  // For each landmark, the least distance to the target through a corner that sees it, and the most
  // by which such a corner is farther from the landmark than from the target.
  struct Aim {
    NodeId part = no_node;  // only corners of this part of the graph have bounds
    Row least;
    Row most;
  };

  CornerLandmarks(const Scanner& scanner, const TautEdges& edges)
      : corners_(scanner.corners()), parts_(corners_.count(), no_node), rows_(corners_.count()) {
    std::vector<NodeId> landmarks = find_parts(edges);
    std::vector<double> nearest = distances_from(landmarks, edges);
    // No distance is more than twice the longest from any one corner. Aims add one more segment.
    const double longest = nearest.empty() ? 0 : std::ranges::max(nearest);
    step_ = (2 * longest + hypotenuse(scanner.map().width(), scanner.map().height()) + 1) /
            std::numeric_limits<Steps>::max();
    for (std::size_t index = 0; index < count; ++index) {
      kit::report_progress("placing landmarks", index, count);
      for (NodeId corner = 0; corner < corners_.count(); ++corner) {
        NodeId& farthest = landmarks[parts_[corner]];
        if (nearest[corner] > nearest[farthest]) farthest = corner;
      }
      const std::vector<double> distances = distances_from(landmarks, edges);
      for (NodeId corner = 0; corner < corners_.count(); ++corner) {
        rows_[corner][index] = steps(distances[corner]);
        nearest[corner] =
            index == 0 ? distances[corner] : std::min(nearest[corner], distances[corner]);
      }
    }
  }

  std::size_t bytes() const { return allocated_bytes(parts_, sizes_, rows_); }
  NodeId part_of(NodeId corner) const { return parts_[corner]; }
  void prefetch(NodeId corner) const {
    __builtin_prefetch(&rows_[corner]);
    __builtin_prefetch(&parts_[corner]);
    corners_.prefetch(corner);
  }

  // `last` are all corners from which a path can go straight to the target. The bounds serve the
  // largest part of the graph that has one.
  Aim aim(Corner target, std::span<const NodeId> last) const {
    Aim aim;
    for (const NodeId corner : last) {
      if (aim.part == no_node || sizes_[parts_[corner]] > sizes_[aim.part])
        aim.part = parts_[corner];
    }
    aim.least.fill(std::numeric_limits<Steps>::max());
    aim.most.fill(std::numeric_limits<Steps>::min());
    for (const NodeId corner : last) {
      if (parts_[corner] != aim.part) continue;
      const Steps rest = steps(length_between(corners_[corner], target));
      const Row& row = rows_[corner];
      for (std::size_t index = 0; index < count; ++index) {
        aim.least[index] = std::min(aim.least[index], static_cast<Steps>(row[index] + rest));
        aim.most[index] = std::max(aim.most[index], static_cast<Steps>(row[index] - rest));
      }
    }
    return aim;
  }

  double bound(NodeId corner, const Aim& aim) const {
    if (parts_[corner] != aim.part) return 0;
    const Row& row = rows_[corner];
    Steps best = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const auto before = static_cast<Steps>(aim.least[index] - row[index]);
      const auto behind = static_cast<Steps>(row[index] - aim.most[index]);
      best = std::max(best, std::max(before, behind));
    }
    // Rounding down the distance that is subtracted may have added up to one step.
    return (best - 1) * step_;
  }

 private:
  Steps steps(double length) const { return static_cast<Steps>(length / step_); }

  // Gives one corner of each part.
  std::vector<NodeId> find_parts(const TautEdges& edges) {
    std::vector<NodeId> roots;
    std::vector<NodeId> members;
    const auto join = [&](NodeId corner) {
      if (parts_[corner] != no_node) return;
      parts_[corner] = static_cast<NodeId>(roots.size());
      members.push_back(corner);
    };
    for (NodeId root = 0; root < corners_.count(); ++root) {
      if (parts_[root] != no_node) continue;
      members.clear();
      join(root);
      for (std::size_t done = 0; done != members.size();) edges.for_each(members[done++], join);
      roots.push_back(root);
      sizes_.push_back(static_cast<NodeId>(members.size()));
    }
    return roots;
  }

  // Dijkstra's algorithm, in all parts at once.
  std::vector<double> distances_from(std::span<const NodeId> starts, const TautEdges& edges) const {
    std::vector<double> distances(corners_.count(), std::numeric_limits<double>::infinity());
    ShortQueue queue;
    const auto offer = [&](NodeId corner, double distance) {
      if (distance >= distances[corner]) return;
      distances[corner] = distance;
      queue.push({std::bit_cast<Cost>(distance), corner});
    };
    for (const NodeId start : starts) offer(start, 0);
    while (!queue.empty()) {
      const ShortQueue::Item item = queue.pop();
      const double distance = distances[item.node];
      if (std::bit_cast<Cost>(distance) != item.key) continue;
      edges.for_each(item.node, [&](NodeId next) {
        offer(next, distance + length_between(corners_[item.node], corners_[next]));
      });
    }
    return distances;
  }

  const TurningCorners& corners_;
  std::vector<NodeId> parts_;
  std::vector<NodeId> sizes_;
  std::vector<Row> rows_;
  double step_ = 1;  // the length that one step stands for
};

}  // namespace pathlab::detail
