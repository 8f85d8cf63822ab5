#pragma once

#include <cstdint>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/source.hpp>

// This folder makes graphs from a recipe and a seed, with the same result on every machine: grids,
// geometric graphs, road maps, and the small odd graphs that `stress` draws.
namespace pathlab::detail {

enum class GridPattern { random, maze, rooms, traps };

struct GridRecipe {
  std::uint64_t width = 256;
  std::uint64_t height = 256;
  GridPattern layout = GridPattern::random;
  double obstacles = 0;        // random: the share of cells that are blocked
  std::uint32_t corridor = 1;  // maze: the width of a corridor
  std::uint32_t room = 16;     // rooms: the side of a room
  std::uint32_t trap = 16;     // traps: the side of the largest pocket
  int terrain = 1;             // the dearest ground's cost factor; 1 for even ground
  GridRules rules;
  std::uint64_t seed = 1;
};

// A grid of traps has queries of its own, from the left edge to the right.
Source generate_grid(const GridRecipe& recipe);

}  // namespace pathlab::detail
