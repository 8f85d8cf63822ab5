#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <pathlab/generators/queries/listed.hpp>
#include <pathlab/generators/source.hpp>

// The .scen files of the Moving AI Lab's benchmarks. One may name many maps.
namespace pathlab::detail {

struct ScenarioMap {
  std::string name;  // its bare file name, unless the scenario has two maps of that name
  std::filesystem::path path;
};

// The scenario's maps, in order of first mention. They are sought near the scenario, and then
// near each of `folders`.
std::vector<ScenarioMap> find_scenario_maps(const std::filesystem::path& scenario,
                                            const std::vector<std::filesystem::path>& folders);

// The same for one map, which is named at `where`.
std::filesystem::path find_named_map(const std::filesystem::path& named, const Location& where,
                                     const std::filesystem::path& scenario,
                                     const std::vector<std::filesystem::path>& folders);

// Any-angle lengths are those of the competition, which allows no squeezing.
enum class ListedFor { eight_moves, any_angle };

// The rows for a grid: all of them if they name one map, otherwise those for its map_name.
// Their lengths are kept if they are for the grid's rules.
std::vector<ListedQuery> read_scenario(const std::filesystem::path& scenario, Source& grid,
                                       ListedFor listed = ListedFor::eight_moves);

}  // namespace pathlab::detail
