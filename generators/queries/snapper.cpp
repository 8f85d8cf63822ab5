#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/generators/arcs.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/node_copies.hpp>
#include <pathlab/generators/queries/snapper.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {

double distance_between(Point first, Point second, bool on_the_globe) {
  if (!on_the_globe) return std::hypot(first.x - second.x, first.y - second.y);
  const double diameter = 2 * on_globe({}).x;
  const double chord = std::sqrt(squared_distance(on_globe(first), on_globe(second)));
  return diameter * std::asin(std::min(chord / diameter, 1.0));
}

Point Snapper::place_of(NodeId node) const {
  const auto* map = std::get_if<GridMap>(&source_.graph);
  if (map == nullptr) return std::get<Network>(source_.graph).points[node];
  return map->frame ? place_in_metres(*map, node) : map->place_of(node);
}

// The index is quick only where neighbours are more than 1 apart. Scaling by a power of two sees to
// that, and keeps ties.
Point Snapper::indexed(Point point) const {
  if (on_the_globe_) return on_globe(point);
  const int exponent = diagonal_ > 0 ? 30 - std::ilogb(diagonal_) : 0;
  return {std::ldexp(point.x, exponent), std::ldexp(point.y, exponent)};
}

void Snapper::build_index(const Location& where) {
  const auto* network = std::get_if<Network>(&source_.graph);
  if (network != nullptr && network->points.empty())
    throw InputError(where, "a point needs a graph with coordinates, and this one has none");
  on_the_globe_ = network != nullptr && network->geometry == Geometry::geographic;
  for (NodeId node = 0; node < original_count(source_); ++node) points_.push_back(place_of(node));
  const auto [left, right] = std::ranges::minmax(points_, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points_, {}, &Point::y);
  diagonal_ = std::hypot(right.x - left.x, top.y - bottom.y);
  longest_arcs_.resize(points_.size());
  for_each_arc(source_, [&](const Arc& arc) {
    const double length = distance_between(place_of(arc.from), place_of(arc.to), on_the_globe_);
    for (const NodeId end : {original_of(source_, arc.from), original_of(source_, arc.to)})
      longest_arcs_[end] = std::max(longest_arcs_[end], length);
  });
  for (Point& point : points_) point = indexed(point);
  index_.emplace(points_, on_the_globe_ ? 3 : 2);
}

Snapper::Snapped Snapper::nearest(Point point) {
  const auto found =
      index_->nearest(indexed(point), 1, [&](NodeId node) { return is_open(source_, node); });
  if (found.empty()) throw InputError("this graph has no open node for a point to stand for");
  const NodeId node = found.front().node;
  return {point, node, distance_between(point, place_of(node), on_the_globe_)};
}

// How far a point may be by default. One beside a long arc is rightly far from both of its ends.
double Snapper::reach_of(NodeId node) const {
  constexpr double metres_off_road = 10'000;
  return std::max(longest_arcs_[node], on_the_globe_ ? metres_off_road : diagonal_ / 10);
}

NodeId Snapper::snap(const NearPoint& near, const Location& where) {
  if (!index_) build_index(where);
  const auto [x, y, z] = near.point;
  if (on_the_globe_ && (std::abs(x) > 180 || std::abs(y) > 90)) {
    throw InputError(where, fmt::format("the point {},{} is not on the globe; give the longitude "
                                        "and then the latitude, in degrees",
                                        x, y));
  }
  const auto limit = [&](const Snapped& one) { return near.within.value_or(reach_of(one.node)); };
  const Snapped snapped = nearest(near.point);
  if (snapped.distance <= limit(snapped)) return snapped_.emplace_back(snapped).node;

  const Snapped swapped = nearest({y, x});
  const std::string remedy =
      swapped.distance <= limit(swapped)
          ? fmt::format("are {} swapped? {},{} would fit",
                        on_the_globe_ ? "longitude and latitude" : "x and y", y, x)
          : fmt::format("'within' allows more than {}", length_text(limit(snapped)));
  throw InputError(where, fmt::format("{}, which is too far; {}", text_of(snapped), remedy));
}

std::string Snapper::length_text(double distance) const {
  const auto* map = std::get_if<GridMap>(&source_.graph);
  if (map != nullptr && map->frame) return fmt::format("{:.3f} m", distance);
  if (!on_the_globe_) return fmt::format("{:.6g}", distance);
  return distance < 10'000 ? fmt::format("{:.1f} m", distance)
                           : fmt::format("{:.0f} km", distance / 1000);
}

std::string Snapper::text_of(const Snapped& snapped) const {
  return fmt::format("the point {},{} is {} from the nearest node, {}", snapped.point.x,
                     snapped.point.y, length_text(snapped.distance),
                     node_name(source_, snapped.node));
}

std::vector<std::string> Snapper::notes() const {
  constexpr std::size_t most_listed = 6;
  if (snapped_.size() <= most_listed) {
    std::vector<std::string> notes(snapped_.size());
    std::ranges::transform(snapped_, notes.begin(),
                           [&](const Snapped& one) { return text_of(one); });
    return notes;
  }
  double total = 0;
  for (const Snapped& one : snapped_) total += one.distance;
  return {fmt::format("{} are on average {} from their nodes; at worst, {}",
                      counted(snapped_.size(), "point"),
                      length_text(total / static_cast<double>(snapped_.size())),
                      text_of(std::ranges::max(snapped_, {}, &Snapped::distance)))};
}

}  // namespace pathlab::detail
