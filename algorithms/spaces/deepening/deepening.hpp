#pragma once

#include <pathlab/algorithms/spaces/deepening/manhattan_deepening.hpp>
#include <pathlab/algorithms/spaces/deepening/pattern_tracker.hpp>
#include <pathlab/algorithms/spaces/deepening/puzzle_tree.hpp>
#include <pathlab/algorithms/spaces/deepening/steppers.hpp>
#include <pathlab/algorithms/spaces/deepening/tile_stepper.hpp>
#include <pathlab/algorithms/spaces/hanoi.hpp>

namespace pathlab::detail {

// Runs IDA*, BTS or RBFS with the fastest stepper for this space and heuristic. All steppers give
// the same path and counts.
inline Deepened deepen(const spaces::Space& space, const spaces::State& source,
                       const spaces::State& goal, const spaces::Estimate& estimate,
                       const TreeMethod& method, const SearchOptions& options) {
  const auto with = [&]<class Stepper>(const Stepper& stepper) {
    return PuzzleTree<Stepper, false>(stepper, space, source).solve(method, options);
  };
  const auto* tiles = dynamic_cast<const spaces::Tiles*>(&space);
  if (tiles != nullptr) {
    if (const auto* manhattan = estimate.target<spaces::Manhattan>()) {
      if (method.name != TreeMethod::ida_star || method.table_bytes > 0 ||
          !ManhattanDeepening::suits(*tiles, options.weight))
        return with(TileStepper(*tiles, goal, BoardTracker<spaces::Manhattan>{*manhattan}));
      return ManhattanDeepening(*tiles, *manhattan, options.weight, source, goal)
          .solve(options.limits);
    }
    if (const auto* conflicts = estimate.target<spaces::LinearConflict>())
      return with(TileStepper(*tiles, goal, BoardTracker<spaces::LinearConflict>{*conflicts}));
    const auto* patterns = estimate.target<TilePatterns>();
    if (patterns != nullptr && PatternTracker::suits(*patterns))
      return with(TileStepper(*tiles, goal, PatternTracker(*patterns)));
  }
  const bool is_pancakes = dynamic_cast<const spaces::Pancakes*>(&space) != nullptr;
  const auto* gap = estimate.target<spaces::Gap>();
  if (gap != nullptr && is_pancakes) return with(GapStepper(goal, *gap));

  // Our puzzles know when there is no path. In another space, a search that could go round in a
  // circle would never find that out.
  const PlainStepper plain(space, goal, estimate);
  if (tiles != nullptr || is_pancakes || dynamic_cast<const spaces::Hanoi*>(&space) != nullptr)
    return with(plain);
  return PuzzleTree<PlainStepper, true>(plain, space, source).solve(method, options);
}

}  // namespace pathlab::detail
