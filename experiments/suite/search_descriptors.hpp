#pragma once

#include <string>
#include <vector>

#include <pathlab/experiments/suite/options.hpp>

namespace pathlab {

struct HeuristicDescriptor {
  std::string name;
  std::string summary;
  std::vector<Option> options;
};

struct AlgorithmDescriptor {
  std::string name;
  std::string summary;
  std::vector<Option> options;
};

}  // namespace pathlab
