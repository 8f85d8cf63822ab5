#include <pathlab/algorithms/search/batched_astar.hpp>
#include <pathlab/experiments/components/searches/best_first.hpp>

namespace pathlab::detail {

std::unique_ptr<Searcher> make_batched(const BestFirstSetup& setup, const AnyHeuristic& heuristic) {
  return make_best_first<BatchedAStar>(setup, heuristic);
}

}  // namespace pathlab::detail
