#pragma once

#include <pathlab/experiments/suite/search_descriptors.hpp>

// The built-in heuristics and algorithms, as a suite sees them. A descriptor names a component's
// options, checks them against a graph, says what is promised, and builds the class from
// algorithms/ that does the work. Each is defined beside its relatives in heuristics/ or searches/,
// and has one line in built_in.cpp.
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

AlgorithmDescriptor dijkstra_algorithm();
AlgorithmDescriptor astar_algorithm();
AlgorithmDescriptor greedy_algorithm();
AlgorithmDescriptor b_algorithm();
AlgorithmDescriptor ida_star_algorithm();
AlgorithmDescriptor focal_algorithm();
AlgorithmDescriptor ees_algorithm();
AlgorithmDescriptor dps_algorithm();
AlgorithmDescriptor anytime_astar_algorithm();
AlgorithmDescriptor ara_star_algorithm();
AlgorithmDescriptor bidirectional_dijkstra_algorithm();
AlgorithmDescriptor bidirectional_astar_algorithm();
AlgorithmDescriptor bhpa_algorithm();
AlgorithmDescriptor nba_algorithm();
AlgorithmDescriptor mm_algorithm();
AlgorithmDescriptor nbs_algorithm();
AlgorithmDescriptor jps_algorithm();
AlgorithmDescriptor jps_plus_algorithm();
AlgorithmDescriptor contraction_hierarchy_algorithm();
AlgorithmDescriptor boost_dijkstra_algorithm();
AlgorithmDescriptor boost_astar_algorithm();
AlgorithmDescriptor lemon_dijkstra_algorithm();

}  // namespace pathlab::detail
