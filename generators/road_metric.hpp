#pragma once

#include <cmath>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::detail {

enum class RoadMetric { distance, time };  // users see metres, or seconds

constexpr Cost road_unit(RoadMetric metric) {
  return metric == RoadMetric::distance ? 1'000 : 10'000;
}

// Rounded up, so that no road is shorter than the straight line.
inline Cost road_cost(double metres, double kilometres_per_hour, RoadMetric metric) {
  const double weight =
      metric == RoadMetric::distance ? metres : metres * 3.6 / kilometres_per_hour;
  return static_cast<Cost>(std::ceil(weight * static_cast<double>(road_unit(metric))));
}

}  // namespace pathlab::detail
