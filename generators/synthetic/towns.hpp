#pragma once

#include <algorithm>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>
#include <pathlab/generators/random.hpp>

// Where the towns of a road map lie. Lengths are metres.
namespace pathlab::detail {

inline constexpr double block_length = 100;

// A square country, divided into plots that are free or taken.
class Land {
 public:
  static constexpr double plot_side = 200;

  explicit Land(std::size_t nodes);

  double side() const { return plot_side * static_cast<double>(plots_across_); }
  bool contains(Point point) const {
    return std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) < side();
  }
  bool is_free(Point point) const { return contains(point) && !taken_[plot_of(point)]; }
  void take(Point centre, double radius);
  // A point in each of `count` free plots, or in all of them if there are fewer.
  std::vector<Point> scatter(std::size_t count, Random& random) const;

 private:
  std::size_t plot_of(Point point) const {
    return static_cast<std::size_t>(point.y / plot_side) * plots_across_ +
           static_cast<std::size_t>(point.x / plot_side);
  }

  std::size_t plots_across_;
  std::vector<bool> taken_;
};

// A village is one quarter and a city is many. Each quarter has a street pattern of its own.
struct Towns {
  std::vector<Point> centres;  // of the quarters
  std::vector<double> radii;
  std::vector<Point> cities;  // the middles of the largest towns
};

// A step of length 1.
Point random_direction(Random& random);

// Towns for about `nodes` junctions, with sizes that follow Zipf's law. They take their land.
Towns found_towns(std::size_t nodes, Land& land, Random& random);

}  // namespace pathlab::detail
