#pragma once

#include <cstdint>
#include <optional>

#include <pathlab/algorithms/graph/grid_map.hpp>
#include <pathlab/generators/input_error.hpp>

namespace pathlab::detail {

struct GridRules {
  int moves = 8;
  std::optional<Fraction> diagonal;  // from 1 to 2; absent for the square root of 2
};

// A map with no cells yet. Refuses a size past the limit.
GridMap sized_map(std::uint64_t width, std::uint64_t height, const Location& where = {});

// Sets the moves and step costs of a finished map. Refuses costs that could overflow.
void apply_rules(GridMap& map, const GridRules& rules);

// Whether the map's costs are those that Moving AI scenarios list.
bool follows_benchmark_rules(const GridMap& map);

}  // namespace pathlab::detail
