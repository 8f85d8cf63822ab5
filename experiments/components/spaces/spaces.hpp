#pragma once

#include <pathlab/algorithms/search/bidirectional_astar.hpp>
#include <pathlab/algorithms/search/priority.hpp>
#include <pathlab/algorithms/spaces/tiles.hpp>
#include <pathlab/experiments/suite/registry.hpp>
#include <pathlab/experiments/suite/space_searcher.hpp>

// The built-in state spaces, their heuristics, and the plans by which the built-in algorithms run
// on any space. What must be fast is in hot/.
namespace pathlab::detail {

void add_spaces(Registry& registry);
void add_space_heuristics(Registry& registry);
void add_space_algorithms(Registry& registry);
HeuristicDescriptor patterns_heuristic();

// In hot/: puzzles and heuristics.
std::shared_ptr<const spaces::Space> make_tiles(int width, int height, bool heavy);
std::shared_ptr<const spaces::Space> make_pancakes(int size);
std::shared_ptr<const spaces::Space> make_hanoi(int disks, int pegs);
spaces::Heuristic manhattan_on(const spaces::Tiles& tiles);
spaces::Heuristic linear_conflict_on(const spaces::Tiles& tiles);
spaces::Heuristic gap_ignoring(int smallest);
spaces::Heuristic patterns_on(const spaces::Setting& setting, const Patterns& patterns,
                              bool with_blank, bool mirror);

// In hot/: searches.
std::unique_ptr<Searcher> astar_on_space(const SpaceSearch& from, Side side,
                                         LinearPriority priority);
std::unique_ptr<Searcher> parabolic_on_space(const SpaceSearch& from, Side side,
                                             ParabolicPriority priority);
std::unique_ptr<Searcher> pathmax_on_space(const SpaceSearch& from, Side side);
std::unique_ptr<Searcher> b_on_space(const SpaceSearch& from);
std::unique_ptr<Searcher> ida_star_on_space(const SpaceSearch& from);
std::unique_ptr<Searcher> bidirectional_on_space(const SpaceSearch& from, Direction direction,
                                                 Stop stop);
std::unique_ptr<Searcher> bhpa_on_space(const SpaceSearch& from, Direction direction);
std::unique_ptr<Searcher> nba_on_space(const SpaceSearch& from, Direction direction);
std::unique_ptr<Searcher> mm_on_space(const SpaceSearch& from, Cost eps);
std::unique_ptr<Searcher> nbs_on_space(const SpaceSearch& from, Cost eps);

}  // namespace pathlab::detail
