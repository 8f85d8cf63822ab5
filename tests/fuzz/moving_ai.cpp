#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

void pathlab::fuzzing::read(std::string_view input) {
  Source grid = detail::read_map(saved("m.map", take_first_file(input)));
  const auto scenario = saved("m.scen", input);
  grid.queries = resolve_queries(grid, detail::read_scenario(scenario, grid));
  check(grid);
  require(!detail::find_scenario_maps(scenario, {}).empty());
}
