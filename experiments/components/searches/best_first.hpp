#pragma once

#include <pathlab/algorithms/graph/canonical_grid.hpp>
#include <pathlab/experiments/components/searches/dispatch.hpp>

// The forms of one-sided best-first search.
namespace pathlab::detail {

struct BestFirstSetup {
  const Instance* instance;
  std::shared_ptr<const CanonicalGrid> canonical;  // null for all successors
  SearchOptions search;
  Side side;
};

template <template <class...> class Search>
std::unique_ptr<Searcher> make_best_first(const BestFirstSetup& setup,
                                          const AnyHeuristic& heuristic, const auto&... more) {
  if (setup.canonical) {
    return make_typed<Search, GridDistance, ZeroHeuristic>(*setup.canonical, heuristic,
                                                           setup.search, setup.side, more...);
  }
  return make_hot<Search, ZeroHeuristic>(*setup.instance, heuristic, setup.search, setup.side,
                                         more...);
}

std::unique_ptr<Searcher> make_batched(const BestFirstSetup& setup, const AnyHeuristic& heuristic);
std::unique_ptr<Searcher> make_parabolic(const BestFirstSetup& setup, const AnyHeuristic& heuristic,
                                         bool upward);
std::unique_ptr<Searcher> make_pathmax(const BestFirstSetup& setup, const AnyHeuristic& heuristic);

}  // namespace pathlab::detail
