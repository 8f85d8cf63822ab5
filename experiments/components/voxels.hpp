#pragma once

#include <vector>

#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/experiments/plugin/graph_descriptors.hpp>
#include <pathlab/experiments/plugin/search_descriptors.hpp>

// What the built-in components do on voxels. Any other search that runs there is given them as a
// LazyProblem.
namespace pathlab::detail {

GeneratorDescriptor voxel_generator();
std::vector<FormatDescriptor> voxel_formats();

// For octile, manhattan, chebyshev and euclidean, which the option `type` tells apart.
HeuristicPlan plan_voxel_distance(const Instance& instance, Options& options);
HeuristicPlan moves_among_voxels(const Instance& instance);

// Has a plan use VoxelAStar in place of its own `make`, wherever that suits.
void offer_voxel_astar(AlgorithmPlan& plan, const Instance& instance, const SearchOptions& search,
                       Side side);
std::unique_ptr<Searcher> make_boost_on_voxels(const Instance& instance,
                                               const AnyHeuristic& heuristic, const Limits& limits);

}  // namespace pathlab::detail
