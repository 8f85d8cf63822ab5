#include <algorithm>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/limits.hpp>

namespace pathlab::detail {

GridMap sized_map(std::uint64_t width, std::uint64_t height, const Location& where) {
  if (UnsignedWide{width} * height > node_limit) {
    throw InputError(where, past_limit(node_limit, "cells"));
  }
  return {.width = static_cast<std::uint32_t>(width), .height = static_cast<std::uint32_t>(height)};
}

void apply_rules(GridMap& map, const GridRules& rules) {
  constexpr Cost least_step = 100'000;  // so that rounding an estimate down loses next to nothing
  constexpr Cost finest_denominator = 1'000'000'000;
  map.moves = rules.moves;
  if (rules.diagonal) {
    const auto [numerator, denominator] = *rules.diagonal;
    if (denominator > finest_denominator) {
      throw InputError("'diagonal' may have 9 decimals at most; leave it out for sqrt 2");
    }
    const Cost even_factor = 2 * ((least_step - 1) / (2 * denominator) + 1);
    map.straight = denominator * even_factor;
    map.diagonal = numerator * even_factor;
  }
  const int dearest_terrain = map.terrain.empty() ? 1 : std::ranges::max(map.terrain);
  if (Wide{map.diagonal} * dearest_terrain * map.cells.size() >= cost_limit) {
    throw InputError(
        "path costs on this grid could overflow; give 'diagonal' fewer decimals, or "
        "lower 'terrain'");
  }
}

bool follows_benchmark_rules(const GridMap& map) {
  const GridMap benchmark;
  return map.moves == benchmark.moves && map.straight == benchmark.straight &&
         map.diagonal == benchmark.diagonal && map.terrain.empty();
}

}  // namespace pathlab::detail
