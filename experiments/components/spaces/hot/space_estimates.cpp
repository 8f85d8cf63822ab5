#include <pathlab/algorithms/spaces/hanoi.hpp>
#include <pathlab/algorithms/spaces/pancakes.hpp>
#include <pathlab/algorithms/spaces/patterns/hanoi_patterns.hpp>
#include <pathlab/algorithms/spaces/patterns/pancake_patterns.hpp>
#include <pathlab/algorithms/spaces/patterns/tile_patterns.hpp>
#include <pathlab/experiments/components/spaces/hot/space_estimates.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/suite/space_instance.hpp>

// The puzzles are made here too, so that their moves are compiled for speed.
namespace pathlab::detail {

std::shared_ptr<const spaces::Space> make_tiles(int width, int height, bool heavy) {
  return std::make_shared<spaces::Tiles>(width, height, heavy);
}
std::shared_ptr<const spaces::Space> make_pancakes(int size) {
  return std::make_shared<spaces::Pancakes>(size);
}
std::shared_ptr<const spaces::Space> make_hanoi(int disks, int pegs) {
  return std::make_shared<spaces::Hanoi>(disks, pegs);
}

spaces::Heuristic manhattan_on(const spaces::Tiles& tiles) { return AimManhattan{&tiles}; }

spaces::Heuristic linear_conflict_on(const spaces::Tiles& tiles) {
  return [&tiles](const spaces::State& goal) { return spaces::LinearConflict(tiles, goal); };
}

spaces::Heuristic gap_ignoring(int smallest) {
  return [smallest](const spaces::State& goal) { return spaces::Gap(goal, smallest); };
}

spaces::Heuristic patterns_on(const spaces::Setting& setting, const Patterns& patterns,
                              bool with_blank, bool mirror) {
  return [=](const spaces::State& goal) -> spaces::Estimate {
    Patterns aimed = patterns;
    aimed.tables = setting.instance().tables_for(goal, setting.tables());
    if (const auto* tiles = dynamic_cast<const spaces::Tiles*>(&setting.space()))
      return TilePatterns(*tiles, aimed, {with_blank, mirror}, goal);
    if (const auto* hanoi = dynamic_cast<const spaces::Hanoi*>(&setting.space()))
      return HanoiPatterns(*hanoi, aimed, goal);
    return PancakePatterns(aimed, goal);
  };
}

}  // namespace pathlab::detail
