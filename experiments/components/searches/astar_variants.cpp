#include <pathlab/algorithms/heuristics/pathmax.hpp>
#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/experiments/components/searches/best_first.hpp>

namespace pathlab::detail {
namespace {

template <class G, class H>
using ParabolicAStar = AStar<G, H, ParabolicPriority>;

}  // namespace

std::unique_ptr<Searcher> make_parabolic(const BestFirstSetup& setup, const AnyHeuristic& heuristic,
                                         bool upward) {
  const ParabolicPriority priority(
      setup.search.weight, upward ? ParabolicPriority::upward : ParabolicPriority::downward);
  return make_cold<ParabolicAStar>(*setup.instance, heuristic, setup.search, setup.side, priority);
}

std::unique_ptr<Searcher> make_pathmax(const BestFirstSetup& setup, const AnyHeuristic& heuristic) {
  return setup.instance->visit([&]<class G>(const G& graph) {
    return make_searcher<AStar<G, Pathmax<AnyHeuristic>>>(
        graph, Pathmax(heuristic, graph.node_count()), setup.search, setup.side);
  });
}

}  // namespace pathlab::detail
