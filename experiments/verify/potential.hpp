#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <variant>
#include <vector>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// The oracle's own lower bound on costs, written apart from the heuristics that it checks. It
// trusts nothing about the coordinates: the scale is the least cost per length over all arcs, so
// bad coordinates make the oracle slower, and never wrong.
class Potential {
 public:
  struct Place {
    double x = 0;
    double y = 0;
  };

  explicit Potential(const Source& source) {
    std::visit([&](const auto& graph) { place_nodes(graph); }, source.graph);
  }

  // Call for every arc, before any search.
  void fit(const Arc& arc) {
    const Place from = places_[arc.from];
    const Place to = places_[arc.to];
    const double apart = length(std::abs(from.x - to.x), std::abs(from.y - to.y));
    // The margin is far above what rounding can add.
    if (apart > 0) scale_ = std::min(scale_, static_cast<double>(arc.cost) / apart * (1 - 1e-9));
  }

  // A bound on the cost to any of several targets: the distance to the box around them.
  class Toward {
   public:
    explicit Toward(const Potential& potential) : potential_(&potential) {}

    void aim(NodeId target, Side /*side*/) { low_ = high_ = potential_->places_[target]; }
    void include(NodeId target) {
      const Place place = potential_->places_[target];
      low_ = {std::min(low_.x, place.x), std::min(low_.y, place.y)};
      high_ = {std::max(high_.x, place.x), std::max(high_.y, place.y)};
    }
    Cost operator()(NodeId node) const {
      const Place place = potential_->places_[node];
      const double apart = potential_->length(std::max({low_.x - place.x, place.x - high_.x, 0.0}),
                                              std::max({low_.y - place.y, place.y - high_.y, 0.0}));
      return static_cast<Cost>(std::min(potential_->scale_ * apart, double{cost_limit}));
    }

   private:
    const Potential* potential_;
    Place low_;
    Place high_;
  };

 private:
  void place_nodes(const GridMap& map) {
    for (std::uint32_t y = 0; y < map.height; ++y) {
      for (std::uint32_t x = 0; x < map.width; ++x) places_.push_back({1.0 * x, 1.0 * y});
    }
    const double diagonal = static_cast<double>(map.diagonal) / static_cast<double>(map.straight);
    diagonal_extra_ = map.moves == 4 ? 1 : std::clamp(diagonal - 1, 0.0, 1.0);
  }

  void place_nodes(const Network& network) {
    places_.resize(network.node_count);
    // Outside this range, the square of a difference could overflow or lose its digits.
    const auto is_tame = [](double value) {
      return value == 0 || (std::abs(value) > 1e-100 && std::abs(value) < 1e100);
    };
    const auto has_tame_place = [&](const Point& point) {
      return is_tame(point.x) && is_tame(point.y);
    };
    if (network.points.empty() || !std::ranges::all_of(network.points, has_tame_place)) return;
    const double squeeze = network.geometry == Geometry::geographic
                               ? std::cos(network.points[0].y * std::numbers::pi / 180)
                               : 1;
    for (std::size_t node = 0; node < places_.size(); ++node)
      places_[node] = {network.points[node].x * squeeze, network.points[node].y};
  }

  double length(double across, double down) const {
    if (!diagonal_extra_) return std::sqrt(across * across + down * down);
    return std::max(across, down) + *diagonal_extra_ * std::min(across, down);
  }

  std::vector<Place> places_;             // all in one spot for a graph without coordinates
  std::optional<double> diagonal_extra_;  // on a grid, what a diagonal adds to a straight step
  double scale_ = 1e100;
};

}  // namespace pathlab::detail
