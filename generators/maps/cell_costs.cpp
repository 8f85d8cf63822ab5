#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include <pathlab/generators/maps/cell_costs.hpp>

namespace pathlab::detail {
namespace {

// A path below this leaves room for the weight of a heuristic.
constexpr double roomy_cost = 0x1p52;
constexpr auto overflowing_cost = static_cast<double>(cost_limit);

// How costs become whole factors.
struct FactorScale {
  double times = 1;
  int dropped_bits = 0;  // 0 if the factors are exact

  double unit_per_step() const { return std::ldexp(times, -dropped_bits); }
  Cost factor_of(double cost) const {
    return static_cast<Cost>(dropped_bits == 0 ? std::round(cost * times)
                                               : std::ceil(cost * times));
  }
};

// Whether the cost is a multiple of 1 / `times`, as nearly as a double or a float can be.
bool is_whole_at(double cost, double times) {
  const double meant = std::round(cost * times) / times;
  return std::abs(meant - cost) <= 1e-14 * cost || static_cast<float>(meant) == cost;
}

// `longest` is the most that a path can cost if each cost is its own factor.
FactorScale scale_for(std::span<const double> costs, double median, double longest) {
  for (Cost whole = 1; whole <= 1'000'000'000; whole *= 10) {
    const auto times = static_cast<double>(whole);
    if (whole > 1 && (median * times > 1e7 || longest * times > roomy_cost)) break;
    if (std::ranges::all_of(costs, [&](double cost) { return is_whole_at(cost, times); }))
      return {times};
  }
  // Every straight step is above 2^16, so no move becomes free.
  constexpr int dropped_bits = 16;
  int bits = std::max(dropped_bits, 23 - std::ilogb(median));
  while (bits > dropped_bits && std::ldexp(longest, bits - dropped_bits) > roomy_cost) --bits;
  return {std::ldexp(1.0, bits), dropped_bits};
}

void set_costs(Source& source, std::span<const double> costs) {
  auto& map = std::get<GridMap>(source.graph);
  const auto cost_at = [&](std::size_t cell) { return costs[costs.size() == 1 ? 0 : cell]; };
  std::vector<double> open;
  double total = 0;
  for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
    if (map.cells[cell] == Cell::blocked) continue;
    total += cost_at(cell);
    if (open.size() < costs.size()) open.push_back(cost_at(cell));
  }
  if (open.empty()) return;
  const auto [least, most] = std::ranges::minmax(open);
  const auto middle = open.begin() + std::ssize(open) / 2;
  std::ranges::nth_element(open, middle);
  const double median = *middle;

  const auto diagonal = static_cast<double>(map.diagonal);
  const FactorScale scale = scale_for(open, median, (total + most) * diagonal);
  if ((total + most) * diagonal * scale.unit_per_step() >= overflowing_cost ||
      most * diagonal * scale.times >= 0x1p62) {
    throw InputError(fmt::format(
        "path costs on this map could overflow, as a cell costs up to {:g}; block the dearest "
        "cells, or divide all costs by a constant",
        most));
  }
  if (diagonal * scale.unit_per_step() >= overflowing_cost)
    throw InputError("this map's costs are too small; multiply them by a constant");
  map.own_unit = map.straight * static_cast<Cost>(scale.unit_per_step());
  map.dropped_bits = scale.dropped_bits;
  if (scale.dropped_bits > 0) {
    const std::string rounded = fmt::format("rounded costs up by at most {:.1e}", 1 / scale.times);
    source.notes.push_back(rounded);
    if (1 / scale.times > 1e-6 * median) {
      source.coarse_rounding = fmt::format(
          "the costs range from {:g} to {:g}, too widely to keep their digits: this would have {}; "
          "block the dearest cells, or accept that with 'round: true'",
          least, most, rounded);
    }
  }
  if (const Cost factor = scale.factor_of(least); factor == scale.factor_of(most)) {
    for (Cost* step : {&map.straight, &map.diagonal})
      *step = (map.move_cost(*step, factor, factor) + 1) / 2 * 2;
    map.dropped_bits = 0;
    return;
  }
  source.notes.front() += fmt::format(", at costs from {:g} to {:g}", least, most);
  map.terrain.assign(map.cells.size(), 1);
  for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
    if (map.cells[cell] != Cell::blocked) map.terrain[cell] = scale.factor_of(cost_at(cell));
  }
}

}  // namespace

Source finished_map(GridMap map, std::span<const double> costs, const GridRules& rules) {
  apply_rules(map, rules);
  const std::string note =
      fmt::format("read a map of {} x {} cells, {} of them open", map.width, map.height,
                  map.cells.size() - std::ranges::count(map.cells, Cell::blocked));
  Source source{.graph = std::move(map), .notes = {note}};
  if (!costs.empty()) set_costs(source, costs);
  return source;
}

double cost_of_cell(const GridMap& map, NodeId cell) {
  const Cost factor = map.terrain.empty() ? 1 : map.terrain[cell];
  const Cost common = std::gcd(map.straight, map.unit());
  const Cost step = map.straight / common * factor;
  const Cost unit = map.unit() / common;
  return std::ldexp(static_cast<double>(step) / static_cast<double>(unit), -map.dropped_bits);
}

std::pair<Cost, Cost> terrain_range(const GridMap& map) {
  Cost least = infinite_cost;
  Cost most = 1;
  for (std::size_t cell = 0; cell < map.terrain.size(); ++cell) {
    if (map.cells[cell] == Cell::blocked) continue;
    least = std::min(least, map.terrain[cell]);
    most = std::max(most, map.terrain[cell]);
  }
  return {std::min(least, most), most};
}

}  // namespace pathlab::detail
