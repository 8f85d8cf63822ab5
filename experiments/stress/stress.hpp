#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/store/records.hpp>

// This folder is `pathlab stress`: it tries algorithms on many small random graphs, shrinks the
// first graph on which one fails, and writes that as a suite.
namespace pathlab::detail {

struct StressSettings {
  std::uint64_t seed = 1;
  std::size_t graphs = 10'000;
  std::size_t most_nodes = 12;
  bool suboptimal = false;  // whether a longer path is sought even where it breaks no promise
  Fraction bound;           // by more than this factor
  bool all_voxels = false;  // otherwise voxels are one graph in nine, for those that take them
  // Algorithms that need any angle get maps with `moves: any`.
  bool all_any_angle = false;  // and so do all others
  std::size_t most_cells = 150;
  std::optional<bool> squeeze;  // absent for every other map
};

// How one algorithm fared.
struct StressTally {
  std::size_t graphs = 0;
  std::size_t refused = 0;
  std::string refusal;  // the reason for the first
  std::map<Status, std::size_t> answers;
};

struct Counterexample {
  const AlgorithmEntry* algorithm;
  Status status;  // wrong or suboptimal, or for another process failed or limit
  Source source;
  std::uint64_t seed;  // the instance's, on which random heuristics depend
  Fraction bound;      // which a suboptimal answer passes
};

struct StressOutcome {
  std::vector<StressTally> tallies;  // one for each algorithm
  std::optional<Counterexample> found;
};

// A stored graph, or voxels.
std::unique_ptr<const Problem> drawn_problem(const Source& source, std::uint64_t seed);

// Runs the algorithms on random small graphs, until an answer is of the kind sought.
StressOutcome stress(const std::vector<AlgorithmEntry>& algorithms, const Registry& registry,
                     const StressSettings& settings);

// The smallest example that can be found of the same status from the same algorithm.
Counterexample minimised(Counterexample example, const Registry& registry);

// Answers the instance's queries as `run` does, and says in words what was amiss with the first
// answer that has this status, if any has. A suboptimal one counts only beyond the bound.
std::optional<std::string> first_fault(const Problem& problem, const Configuration& configuration,
                                       Status status, Fraction bound = {});

}  // namespace pathlab::detail
