#pragma once

#include <span>
#include <utility>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/source.hpp>

// This folder reads maps as people have them: pictures, robots' maps, tables and arrays. Each
// reader finds the cells, and perhaps their costs, and ends with finished_map.
namespace pathlab::detail {

// Applies the rules and the costs, and notes what was read. `costs` is empty, or holds one for all
// cells, or one for each; those of blocked cells are ignored.
//
// Costs with a few decimals stay exact, and others are rounded up, to about seven digits of the
// median. If all are equal they go into the steps, and the map has no terrain.
Source finished_map(GridMap map, std::span<const double> costs, const GridRules& rules);

// In the user's units: what a straight step costs on this cell's ground.
double cost_of_cell(const GridMap& map, NodeId cell);

// The least and the greatest factor of an open cell; both 1 without terrain.
std::pair<Cost, Cost> terrain_range(const GridMap& map);

}  // namespace pathlab::detail
