#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

namespace {

// One option of each kind stands in for the real searches.
pathlab::Registry small_registry() {
  using pathlab::Option;
  const std::vector<Option> options{{"weight", Option::number, "", "1"},
                                    {"reopen", Option::flag},
                                    {"heuristic", Option::heuristic},
                                    {"of", Option::heuristics}};
  return {.generators = pathlab::detail::built_in_generators(),
          .formats = pathlab::detail::built_in_formats(),
          .heuristics = {{.name = "max", .options = options}},
          .algorithms = {{.name = "astar", .options = options}}};
}

}  // namespace

void pathlab::fuzzing::read(std::string_view input) {
  static const Registry registry = small_registry();
  const detail::Suite suite = detail::parse_suite(std::string(input), "suite.yaml",
                                                  {.registry = &registry, .files_allowed = false});
  require(!detail::resolved_json(suite).empty());
  // A few bytes may rightly ask for millions of nodes or queries, so only typed ones are loaded.
  const detail::GraphEntry& graph = suite.graphs.front();
  if (graph.options.has("edges") && graph.options.value("queries").find("pairs") != nullptr) {
    check(detail::load_source(graph));
  }
}
