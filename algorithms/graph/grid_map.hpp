#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab {

enum class Cell : std::uint8_t { blocked, land, water };

// Of the two cells beside a diagonal move, none may be in its way, or one, or both.
enum class CornerCutting : std::uint8_t { never, single, always };

// Whose terrain a move pays for: the mean of both ends, or the cell that it enters.
enum class Charge : std::uint8_t { mean, entered };

// Where a robot's map lies in the world, in metres.
struct MapFrame {
  double resolution = 1;  // the side of a cell
  Point origin;           // the map's lower left corner
  double yaw = 0;         // the map is turned anticlockwise about that corner, in radians
};

// A grid as it is drawn: cell (x, y) is number y * width + x, with the origin at the top left.
// A move joins two cells of one kind, and a cell of any other kind is in its way.
struct GridMap {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Cell> cells;
  std::vector<Cost> terrain;  // empty, or a factor from 1 up for each cell
  int moves = 8;              // or 4
  // Both are even. The default ratio, 114243 / 80782, is within 6e-11 of the square root of 2.
  Cost straight = 2 * 80782;
  Cost diagonal = 2 * 114243;
  CornerCutting corner_cutting = CornerCutting::never;
  Charge charge = Charge::mean;
  // Factors with many digits would make costs too large, so those lose this many bits.
  int dropped_bits = 0;
  std::optional<Cost> own_unit;
  std::optional<MapFrame> frame;
  bool any_angle = false;  // paths join the cells' corners by straight segments
  bool squeeze = false;    // and may pass between two blocked cells that touch at a corner

  // A cost divided by this is in the user's units.
  Cost unit() const { return own_unit.value_or(straight); }
  bool directed() const { return charge == Charge::entered && !terrain.empty(); }

  // What a step costs between cells with these factors. It is rounded up, so that an estimate that
  // is admissible for the user's costs is admissible for ours.
  Cost move_cost(Cost step, Cost from, Cost to) const {
    const Cost exact = step / 2 * (to + (charge == Charge::mean ? from : to));
    return ((exact - 1) >> dropped_bits) + 1;
  }

  // A cell's centre in the frame, or without one its column and row.
  Point place_of(NodeId cell) const {
    const std::uint32_t row = cell / width;
    const Point place{static_cast<double>(cell % width), static_cast<double>(row)};
    if (!frame) return place;
    const double right = (place.x + 0.5) * frame->resolution;
    const double up = (height - place.y - 0.5) * frame->resolution;
    return {frame->origin.x + right * std::cos(frame->yaw) - up * std::sin(frame->yaw),
            frame->origin.y + right * std::sin(frame->yaw) + up * std::cos(frame->yaw)};
  }
};

}  // namespace pathlab
