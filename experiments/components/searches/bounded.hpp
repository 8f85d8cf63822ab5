#pragma once

#include <pathlab/algorithms/search/bounded/bounded.hpp>
#include <pathlab/experiments/suite/space_searcher.hpp>

// The bounded-suboptimal and anytime searches, with their types hidden from bounded_options.cpp.
namespace pathlab::detail {

enum class BoundedKind { focal, ees, dps, anytime_astar, ara_star };

struct BoundedSetup {
  BoundedKind kind;
  SearchOptions search;
  Fraction step;  // of ARA*
};

struct SpaceGuides {
  spaces::Heuristic cost;  // either may be empty; see bounded::Guides
  spaces::Heuristic distance;
};

std::unique_ptr<Searcher> make_bounded(const BoundedSetup& setup, const Instance& instance,
                                       const AnyHeuristic& heuristic,
                                       const bounded::Guides& guides);
std::unique_ptr<Searcher> make_bounded(const BoundedSetup& setup, const SpaceSearch& from,
                                       const SpaceGuides& guides);

}  // namespace pathlab::detail
