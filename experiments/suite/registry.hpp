#pragma once

#include <vector>

#include <pathlab/experiments/suite/graph_descriptors.hpp>
#include <pathlab/experiments/suite/search_descriptors.hpp>

namespace pathlab {

// Everything a suite can name.
class Registry {
 public:
  std::vector<GeneratorDescriptor> generators;
  std::vector<FormatDescriptor> formats;
  std::vector<HeuristicDescriptor> heuristics;
  std::vector<AlgorithmDescriptor> algorithms;
};

}  // namespace pathlab
