#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/components/searches/any_angle.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/external/external.hpp>
#include <pathlab/experiments/plugin/registry.hpp>
#include <pathlab/experiments/problem/problem.hpp>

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
      .spaces = built_in_spaces(),
      .kinds = built_in_kinds(),
  };
  registry.generators.push_back(voxel_generator());
  std::ranges::move(voxel_formats(), std::back_inserter(registry.formats));
  std::ranges::move(heuristics_of_puzzles(), std::back_inserter(registry.heuristics));
  for (const std::vector<AlgorithmDescriptor>& family : {
           best_first_algorithms(),
           depth_first_algorithms(),
           bounded_algorithms(),
           bidirectional_algorithms(),
           {jps_algorithm(), jps_plus_algorithm(), contraction_hierarchy_algorithm()},
           any_angle_algorithms(),
           {boost_dijkstra_algorithm(), boost_astar_algorithm()},
#ifdef PATHLAB_HAS_LEMON
           {lemon_dijkstra_algorithm()},
#endif
       }) {
    std::ranges::copy(family, std::back_inserter(registry.algorithms));
  }
  std::ranges::for_each(registry.algorithms, offer_smoothing);
  registry.algorithms.insert(registry.algorithms.end(), {external_algorithm(), gppc_algorithm()});
  for (HeuristicDescriptor& heuristic : registry.heuristics)
    heuristic.plan.built_in_name = heuristic.name;
  for (AlgorithmDescriptor& algorithm : registry.algorithms)
    algorithm.plan.built_in_name = algorithm.name;
  return registry;
}

}  // namespace pathlab
