#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

// Generated points have whole coordinates, so that their squared distances compare exactly.
namespace pathlab::detail {

inline double squared_distance(Point first, Point second) {
  const Point step{first.x - second.x, first.y - second.y, first.z - second.z};
  return step.x * step.x + step.y * step.y + step.z * step.z;
}

// Sorts points with coordinates from 0 up along a Z-shaped curve, which gives near points near
// numbers. Returns the new number of each.
std::vector<NodeId> sort_spatially(std::vector<Point>& points);

struct Neighbour {
  double squared_distance;
  NodeId node;

  auto operator<=>(const Neighbour&) const = default;
};

// Finds neighbours. The points must outlive it, and an answer lasts until the next question.
class PointIndex {
 public:
  using Filter = std::function<bool(NodeId)>;

  explicit PointIndex(std::span<const Point> points, int dimensions = 2);
  ~PointIndex();

  // In no particular order.
  std::span<const Neighbour> within(Point centre, double radius);
  // Nearest first, and then lowest number first.
  std::span<const Neighbour> nearest(Point centre, std::size_t count, const Filter& allowed = {});

  // Visits once each pair of allowed points of which one is among the `count` nearest to the
  // other: with that other, and its neighbours up to and including the one.
  void for_each_near_pair(std::size_t count, const Filter& allowed,
                          const std::function<void(NodeId, std::span<const Neighbour>)>& visit);

 private:
  struct Tree;

  std::span<const Point> points_;
  std::unique_ptr<Tree> tree_;
  std::vector<Neighbour> found_;
};

}  // namespace pathlab::detail
