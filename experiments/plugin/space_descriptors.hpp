#pragma once

#include <memory>
#include <string>
#include <vector>

#include <pathlab/algorithms/spaces/space.hpp>
#include <pathlab/experiments/plugin/search_descriptors.hpp>

// What a state space and its heuristics add to the registry.
namespace pathlab::spaces {

class Rules;

struct Descriptor {
  std::string name;
  std::string summary;
  std::vector<Option> options;  // `seed` and `queries` are added
  std::function<std::shared_ptr<const Space>(const Options&)> make;
  std::string heuristic = "zero";  // what `auto` stands for
  // In place of `make`, for a space that a Space cannot describe.
  std::function<std::shared_ptr<const Rules>(const Options&)> rules;
};

struct HeuristicPlan {
  Guarantee guarantee = Guarantee::none;
  Heuristic heuristic;  // costly work belongs in its calls, and not in the plan
  std::vector<std::string> notes;
};

// What the plan of such a heuristic is given.
struct Setting {
  const Instance& instance;

  const Space& space() const;
};

// The descriptor of a heuristic that is only for spaces. `plan` refuses those that it does not
// suit.
HeuristicDescriptor describe_heuristic(std::string name, std::string summary, std::string guarantee,
                                       std::vector<Option> options,
                                       std::function<HeuristicPlan(const Setting&, Options&)> plan);

}  // namespace pathlab::spaces
