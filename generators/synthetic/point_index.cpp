#include <algorithm>
#include <bit>
#include <limits>

#include <nanoflann.hpp>

#include <pathlab/generators/synthetic/point_index.hpp>

namespace pathlab::detail {
namespace {

// The interfaces of these three are nanoflann's.
struct PointCloud {
  std::size_t kdtree_get_point_count() const { return points.size(); }
  double kdtree_get_pt(std::size_t index, std::size_t axis) const {
    return axis == 0 ? points[index].x : axis == 1 ? points[index].y : points[index].z;
  }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }

  std::span<const Point> points;
};

struct AllWithin {
  using DistanceType = double;

  bool addPoint(double squared_distance, NodeId node) {
    if (squared_distance <= bound) found.push_back({squared_distance, node});
    return true;
  }
  // A little past the bound, so that the shape of the tree never settles a tie.
  double worstDist() const { return bound * (1 + 1e-9) + 0.5; }
  bool full() const { return true; }
  void sort() {}

  std::vector<Neighbour>& found;
  double bound;
};

struct NearestSoFar : AllWithin {
  bool addPoint(double squared_distance, NodeId node) {
    if (squared_distance > bound || (allowed && !allowed(node))) return true;
    found.push_back({squared_distance, node});
    for (auto at = found.end() - 1; at != found.begin() && at[0] < at[-1]; --at) {
      std::swap(at[0], at[-1]);
    }
    if (found.size() > count) found.pop_back();
    if (found.size() == count) bound = found.back().squared_distance;
    return true;
  }

  std::size_t count;
  const PointIndex::Filter& allowed;
};

// Puts two zeros after each of 21 bits.
std::uint64_t spread_bits(std::uint64_t bits) {
  bits = (bits | bits << 32) & 0x001f00000000ffff;
  bits = (bits | bits << 16) & 0x001f0000ff0000ff;
  bits = (bits | bits << 8) & 0x100f00f00f00f00f;
  bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
  return (bits | bits << 2) & 0x1249249249249249;
}

}  // namespace

std::vector<NodeId> sort_spatially(std::vector<Point>& points) {
  double largest = 0;
  for (const Point& point : points) largest = std::max({largest, point.x, point.y, point.z});
  const int shift = std::bit_width(static_cast<std::uint64_t>(largest) >> 21);
  const auto bits = [&](double value) {
    return spread_bits(static_cast<std::uint64_t>(value) >> shift);
  };
  std::vector<std::pair<std::uint64_t, NodeId>> order;
  order.reserve(points.size());
  for (const Point& point : points) {
    order.emplace_back(bits(point.x) | bits(point.y) << 1 | bits(point.z) << 2, order.size());
  }
  std::ranges::sort(order);
  std::vector<Point> sorted(points.size());
  std::vector<NodeId> numbers(points.size());
  for (NodeId number = 0; number < order.size(); ++number) {
    sorted[number] = points[order[number].second];
    numbers[order[number].second] = number;
  }
  points = std::move(sorted);
  return numbers;
}

struct PointIndex::Tree {
  using Metric = nanoflann::L2_Simple_Adaptor<double, PointCloud>;

  Tree(std::span<const Point> points, int dimensions)
      : cloud{points}, index(dimensions, cloud, {/*leaf_max_size=*/24}) {}

  std::span<const Neighbour> search(Point centre, auto result) const {
    const double coordinates[] = {centre.x, centre.y, centre.z};
    result.found.clear();
    index.findNeighbors(result, coordinates, {});
    return result.found;
  }

  PointCloud cloud;
  nanoflann::KDTreeSingleIndexAdaptor<Metric, PointCloud> index;
};

PointIndex::PointIndex(std::span<const Point> points, int dimensions)
    : points_(points), tree_(std::make_unique<Tree>(points, dimensions)) {}

PointIndex::~PointIndex() = default;

std::span<const Neighbour> PointIndex::within(Point centre, double radius) {
  return tree_->search(centre, AllWithin{found_, radius * radius});
}

std::span<const Neighbour> PointIndex::nearest(Point centre, std::size_t count,
                                               const Filter& allowed) {
  constexpr double anywhere = std::numeric_limits<double>::infinity();
  return tree_->search(centre, NearestSoFar{{found_, anywhere}, count, allowed});
}

void PointIndex::for_each_near_pair(
    std::size_t count, const Filter& allowed,
    const std::function<void(NodeId, std::span<const Neighbour>)>& visit) {
  std::vector<Neighbour> farthest(points_.size());
  NodeId node = 0;
  const Filter other = [&](NodeId next) { return next != node && (!allowed || allowed(next)); };
  for (; node < points_.size(); ++node) {
    if (allowed && !allowed(node)) continue;
    const std::span<const Neighbour> near = nearest(points_[node], count, other);
    for (std::size_t index = 0; index < near.size(); ++index) {
      const auto [distance, next] = farthest[node] = near[index];
      const bool seen = next < node && Neighbour{distance, node} <= farthest[next];
      if (!seen) visit(node, near.first(index + 1));
    }
  }
}

}  // namespace pathlab::detail
