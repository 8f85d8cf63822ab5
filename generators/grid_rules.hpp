#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/algorithms/graph/grid_map.hpp>
#include <pathlab/generators/input_error.hpp>

namespace pathlab::detail {

struct GridRules {
  int moves = 8;
  std::optional<Fraction> diagonal;  // from 1 to 2; absent for the square root of 2
  CornerCutting corner_cutting = CornerCutting::never;
  Charge charge = Charge::mean;
  bool any_angle = false;
  bool squeeze = false;
};

// As a suite spells them, in the order of the enumerations.
inline constexpr const char* corner_cutting_names[] = {"never", "single", "always"};
inline constexpr const char* charge_names[] = {"mean", "entered"};

// A map with no cells yet. Refuses a size past the limit.
GridMap sized_map(std::uint64_t width, std::uint64_t height, const Location& where = {});

// Sets the moves and step costs of a finished map. Refuses costs that could overflow.
void apply_rules(GridMap& map, const GridRules& rules);

// The rules that were applied to a map.
GridRules rules_of(const GridMap& map);
// Those that are not the default, as a suite would give them: "moves: 4".
std::vector<std::string> typed_rules(const GridMap& map);

// Whether the map's costs are those that Moving AI scenarios list.
bool follows_benchmark_rules(const GridMap& map);

}  // namespace pathlab::detail
