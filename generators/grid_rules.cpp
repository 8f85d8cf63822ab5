#include <algorithm>
#include <numeric>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/decimal.hpp>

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
  map.corner_cutting = rules.corner_cutting;
  map.charge = rules.charge;
  map.any_angle = rules.any_angle;
  map.squeeze = rules.squeeze;
  // So eight moves join just those cells that any-angle paths join, and components and random
  // queries need no rule of their own. Water is blocked, as in the competition.
  if (rules.squeeze) map.corner_cutting = CornerCutting::always;
  if (rules.any_angle) std::ranges::replace(map.cells, Cell::water, Cell::blocked);
  if (rules.diagonal) {
    const auto [numerator, denominator] = *rules.diagonal;
    if (denominator > finest_denominator) {
      throw InputError("'diagonal' may have 9 decimals at most; leave it out for sqrt 2");
    }
    const Cost even_factor = 2 * ((least_step - 1) / (2 * denominator) + 1);
    map.straight = denominator * even_factor;
    map.diagonal = numerator * even_factor;
  }
  const Cost dearest_terrain = map.terrain.empty() ? 1 : std::ranges::max(map.terrain);
  if (Wide{map.diagonal} * dearest_terrain * map.cells.size() >= cost_limit) {
    throw InputError(
        "path costs on this grid could overflow; give 'diagonal' fewer decimals, or "
        "lower 'terrain'");
  }
}

GridRules rules_of(const GridMap& map) {
  GridRules rules{.moves = map.moves,
                  .corner_cutting = map.corner_cutting,
                  .charge = map.charge,
                  .any_angle = map.any_angle,
                  .squeeze = map.squeeze};
  const GridMap usual;
  if (Wide{map.diagonal} * usual.straight != Wide{usual.diagonal} * map.straight) {
    const Cost common = std::gcd(map.diagonal, map.straight);
    rules.diagonal = {map.diagonal / common, map.straight / common};
  }
  return rules;
}

std::vector<std::string> typed_rules(const GridMap& map) {
  if (map.squeeze) return {"moves: any", "squeeze: true"};
  if (map.any_angle) return {"moves: any"};
  std::vector<std::string> typed;
  if (map.moves == 4) typed.emplace_back("moves: 4");
  if (rules_of(map).diagonal) {
    constexpr Cost nine_decimals = 1'000'000'000;
    const auto diagonal = static_cast<Cost>(Wide{map.diagonal} * nine_decimals / map.straight);
    typed.push_back("diagonal: " + format_cost(diagonal, nine_decimals));
  }
  if (const auto rule = static_cast<int>(map.corner_cutting); rule != 0)
    typed.push_back(std::string("corner_cutting: ") + corner_cutting_names[rule]);
  if (map.directed()) typed.emplace_back("charge: entered");
  return typed;
}

bool follows_benchmark_rules(const GridMap& map) {
  const GridMap benchmark;
  return !map.any_angle && map.moves == benchmark.moves && map.straight == benchmark.straight &&
         map.diagonal == benchmark.diagonal && map.terrain.empty() &&
         map.corner_cutting == benchmark.corner_cutting && map.unit() == benchmark.unit();
}

}  // namespace pathlab::detail
