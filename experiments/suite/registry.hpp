#pragma once

#include <vector>

#include <pathlab/experiments/suite/graph_descriptors.hpp>
#include <pathlab/experiments/suite/search_descriptors.hpp>
#include <pathlab/experiments/suite/space_descriptors.hpp>

namespace pathlab {

// Everything a suite can name.
class Registry {
 public:
  std::vector<GeneratorDescriptor> generators;
  std::vector<FormatDescriptor> formats;
  std::vector<HeuristicDescriptor> heuristics;
  std::vector<AlgorithmDescriptor> algorithms;
  std::vector<pathlab::spaces::Descriptor> spaces;

  // Plans the heuristic in option `name`, and leaves its effective options there.
  HeuristicPlan plan_heuristic(const Instance& instance, Options& options,
                               const std::string& name) const;
  HeuristicPlan plan_heuristic(const Instance& instance, Value& heuristic) const;
};

// pathlab's own components.
Registry built_in_registry();

}  // namespace pathlab
