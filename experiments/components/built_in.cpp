#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/external/external.hpp>
#include <pathlab/experiments/suite/built_in_plan.hpp>
#include <pathlab/experiments/suite/registry.hpp>

namespace pathlab {

Registry built_in_registry() {
  using namespace detail;
  Registry registry{
      .generators = built_in_generators(),
      .formats = built_in_formats(),
      .heuristics =
          {
              auto_heuristic(),
              zero_heuristic(),
              euclidean_heuristic(),
              octile_heuristic(),
              manhattan_heuristic(),
              chebyshev_heuristic(),
              moves_heuristic(),
              table_heuristic(),
              landmarks_heuristic(),
              perfect_heuristic(),
              max_heuristic(),
              noisy_heuristic(),
              external_heuristic(),
          },
      .algorithms =
          {
              dijkstra_algorithm(),
              astar_algorithm(),
              greedy_algorithm(),
              b_algorithm(),
              ida_star_algorithm(),
              focal_algorithm(),
              ees_algorithm(),
              dps_algorithm(),
              anytime_astar_algorithm(),
              ara_star_algorithm(),
              bidirectional_dijkstra_algorithm(),
              bidirectional_astar_algorithm(),
              bhpa_algorithm(),
              nba_algorithm(),
              mm_algorithm(),
              nbs_algorithm(),
              jps_algorithm(),
              jps_plus_algorithm(),
              contraction_hierarchy_algorithm(),
              boost_dijkstra_algorithm(),
              boost_astar_algorithm(),
#ifdef PATHLAB_HAS_LEMON
              lemon_dijkstra_algorithm(),
#endif
              external_algorithm(),
              gppc_algorithm(),
          },
  };
  add_spaces(registry);
  for (HeuristicDescriptor& heuristic : registry.heuristics) mark_built_in(heuristic);
  for (AlgorithmDescriptor& algorithm : registry.algorithms) mark_built_in(algorithm);
  return registry;
}

}  // namespace pathlab
