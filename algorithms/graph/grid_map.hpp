#pragma once

#include <cstdint>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab {

enum class Cell : std::uint8_t { blocked, land, water };

// A grid as it is drawn: cell (x, y) is number y * width + x, with the origin at the top left.
// A move joins two cells of one kind. A diagonal move also needs both cells beside it to be of
// that kind, so it cuts no corner.
struct GridMap {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Cell> cells;
  // Empty, or a factor from 1 up for each cell. A move costs its step times the mean of the
  // factors at its ends, which is whole because both steps are even.
  std::vector<std::uint8_t> terrain;
  int moves = 8;  // or 4
  // The default ratio, 114243 / 80782, is within 6e-11 of the square root of 2.
  Cost straight = 2 * 80782;
  Cost diagonal = 2 * 114243;
};

}  // namespace pathlab
