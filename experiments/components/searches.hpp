#pragma once

#include <pathlab/experiments/plugin/search_descriptors.hpp>

// The built-in heuristics and algorithms, as a suite sees them. A descriptor names a component's
// options, checks them against a graph, says what is promised, and builds the class from
// algorithms/ that does the work. Each is defined beside its relatives in heuristics/ or searches/.
// A new search is one more entry in the list of its family.
namespace pathlab::detail {

HeuristicDescriptor auto_heuristic();
HeuristicDescriptor zero_heuristic();
HeuristicDescriptor euclidean_heuristic();
HeuristicDescriptor octile_heuristic();
HeuristicDescriptor manhattan_heuristic();
HeuristicDescriptor chebyshev_heuristic();
HeuristicDescriptor moves_heuristic();
HeuristicDescriptor table_heuristic();
HeuristicDescriptor landmarks_heuristic();
HeuristicDescriptor perfect_heuristic();
HeuristicDescriptor max_heuristic();
HeuristicDescriptor noisy_heuristic();

std::vector<AlgorithmDescriptor> best_first_algorithms();
std::vector<AlgorithmDescriptor> bounded_algorithms();
std::vector<AlgorithmDescriptor> bidirectional_algorithms();
std::vector<AlgorithmDescriptor> depth_first_algorithms();
AlgorithmDescriptor jps_algorithm();
AlgorithmDescriptor jps_plus_algorithm();
AlgorithmDescriptor contraction_hierarchy_algorithm();
AlgorithmDescriptor boost_dijkstra_algorithm();
AlgorithmDescriptor boost_astar_algorithm();
AlgorithmDescriptor lemon_dijkstra_algorithm();

}  // namespace pathlab::detail
