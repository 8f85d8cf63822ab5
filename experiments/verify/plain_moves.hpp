#pragma once

#include <functional>
#include <string>
#include <vector>

#include <pathlab/algorithms/spaces/space.hpp>

namespace pathlab::detail {

// A state's numbers, one in each char.
using Row = std::string;

inline Row row_of(const spaces::State& state) { return {state.begin(), state.end()}; }
spaces::State state_of_row(const Row& row);

// A space's rules, written a second time and plainly. Of a built-in puzzle it takes only the size.
// Any other space has only its own moves to go by.
struct PlainRules {
  struct Step {
    Row next;
    Cost cost;
  };

  std::string name;  // says all that the moves depend on; empty for a space that is not built in
  std::function<std::vector<Step>(const Row&)> steps;
  // Whether there is a path; empty where no theorem says.
  std::function<bool(const Row&, const Row&)> connected;
};

// The space must outlive the rules.
PlainRules plain_rules(const spaces::Space& space);

}  // namespace pathlab::detail
