#pragma once

#include <pathlab/algorithms/spaces/tile_estimates.hpp>

namespace pathlab::detail {

// A type of its own, by which A* knows that it may use the 15-puzzle's own graph.
struct AimManhattan {
  const spaces::Tiles* tiles;

  spaces::Estimate operator()(const spaces::State& goal) const {
    return spaces::Manhattan(*tiles, goal);
  }
};

}  // namespace pathlab::detail
