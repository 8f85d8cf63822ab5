#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/verify/culprit.hpp>

namespace pathlab::detail {
namespace {

bool is_above(Fraction weight, Cost estimate, Cost limit) {
  return Wide{weight.numerator} * estimate > Wide{weight.denominator} * limit;
}

// What XDP's key adds to g, on the scale on which a goal's key is its g.
double bent_estimate(double weight, double g, double h) {
  return ((2 * weight - 1) * h - g + std::sqrt((g - h) * (g - h) + 4 * weight * g * h)) / 2;
}

}  // namespace

CulpritNumbers::CulpritNumbers(const Culprit& culprit, Cost unit) {
  for (int digits = 5; digits <= 17; ++digits) {
    const auto text = [&](auto cost) {
      const double value = static_cast<double>(cost) / static_cast<double>(unit);
      if (std::isinf(value)) return std::string("inf");
      const int whole_digits = static_cast<int>(std::log10(std::max(value + 1, 1.0))) + 1;
      return fmt::format("{:.{}g}", value, std::max(digits, whole_digits));
    };
    estimate = text(culprit.estimate);
    distance = text(culprit.distance);
    best_g = text(culprit.best_g);
    closed_g = text(culprit.closed_g);
    if (culprit.cause == Culprit::overestimate
            ? estimate != distance
            : culprit.cause == Culprit::order || best_g != closed_g)
      return;
  }
}

PathWatch::PathWatch(Side side, std::vector<Waypoint> path, std::function<NodeId(NodeId)> own_node)
    : side_(side), path_(std::move(path)), own_node_(std::move(own_node)) {
  for (const Waypoint& waypoint : path_) seen_.try_emplace(waypoint.node);
}

PathWatch::Seen* PathWatch::seen(Side side, NodeId search_node) {
  if (side != side_) return nullptr;
  const auto found = seen_.find(own_node_(search_node));
  return found == seen_.end() ? nullptr : &found->second;
}

void PathWatch::opened(Side side, NodeId node, NodeId /*parent*/, Cost g, NodeState /*before*/) {
  if (Seen* its = seen(side, node)) its->opened_g = std::min(its->opened_g, g);
}

void PathWatch::expanded(Side side, NodeId node, Cost g, Bound /*bound*/) {
  if (Seen* its = seen(side, node)) its->expanded_g = std::min(its->expanded_g, g);
}

// BPMX raises estimates as it goes.
void PathWatch::shown(const kit::Shown& number) {
  if (number.name != "h" || number.node == no_node) return;
  if (Seen* its = seen(number.side, number.node))
    its->learned_estimate = static_cast<Cost>(number.value);
}

std::optional<Culprit> PathWatch::culprit(const SearchHabits& habits) const {
  for (const auto& [node, distance, own_estimate] : path_) {
    const Seen& its = seen_.at(node);
    const Cost best_g = path_.front().distance - distance;
    if (its.expanded_g <= best_g) continue;
    const Cost estimate = std::max(own_estimate, its.learned_estimate);
    Culprit culprit{node, Culprit::order, habits.weight.value() * static_cast<double>(estimate),
                    distance, best_g};
    const bool waited = its.opened_g <= best_g;
    if (!waited && its.expanded_g != infinite_cost && !habits.reopens) {
      culprit.cause = Culprit::not_reopened;
      culprit.closed_g = its.expanded_g;
      return culprit;
    }
    bool too_high = is_above(habits.weight, estimate, distance);
    if (habits.bends_weight) {
      culprit.estimate = bent_estimate(habits.weight.value(), static_cast<double>(best_g),
                                       static_cast<double>(estimate));
      too_high = culprit.estimate > static_cast<double>(distance);
    }
    if (!waited && !(habits.prunes && too_high)) return std::nullopt;
    if (too_high) culprit.cause = Culprit::overestimate;
    return culprit;
  }
  return std::nullopt;
}

std::optional<Culprit> first_beyond_threshold(const std::vector<Waypoint>& path, Fraction weight,
                                              Cost found) {
  for (const auto& [node, distance, estimate] : path) {
    const Cost best_g = path.front().distance - distance;
    if (Wide{weight.numerator} * estimate < Wide{weight.denominator} * (found - best_g)) continue;
    return Culprit{node, Culprit::overestimate, weight.value() * static_cast<double>(estimate),
                   distance, best_g};
  }
  return std::nullopt;
}

}  // namespace pathlab::detail
