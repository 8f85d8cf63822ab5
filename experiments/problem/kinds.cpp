#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/experiments/problem/state_space.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/rules/rule_space.hpp>
#include <pathlab/experiments/suite/file_patterns.hpp>
#include <pathlab/experiments/suite/suite.hpp>

namespace pathlab::detail {

std::vector<ProblemKind> built_in_kinds() {
  std::vector<Option> of_spaces = shared_graph_options();
  std::erase_if(of_spaces, [](const Option& option) { return option.name == "component"; });
  of_spaces.push_back(depends_option());
  return {
      {"stored graph", shared_graph_options(), query_options(),
       [](const GraphEntry& entry) {
         return stored_problem(load_source(entry), entry.options.integer("seed"));
       }},
      {"state space", of_spaces, space_query_options(),
       [](const GraphEntry& entry) { return std::make_unique<StateSpace>(entry); }},
      kind_of_voxels(),
      rules_kind(),
  };
}

}  // namespace pathlab::detail
