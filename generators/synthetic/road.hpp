#pragma once

#include <cstdint>

#include <pathlab/generators/road_metric.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// A strongly connected road map with towns, main roads and motorways. The metric changes only the
// costs. Coordinates are whole metres.
Source generate_road(std::size_t nodes, RoadMetric metric, std::uint64_t seed);

}  // namespace pathlab::detail
