#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/node_names.hpp>

// A reader may accept an input or throw InputError. Anything else is a finding, and so is an
// accepted graph that breaks what the searches rely on.
namespace pathlab::fuzzing {

// Each target defines this.
void read(std::string_view input);

// In the working folder, which scripts/fuzz.sh makes for the run.
inline std::filesystem::path saved(const char* name, std::string_view text) {
  std::filesystem::remove(name);  // some file systems flush a file that is overwritten
  std::ofstream(name, std::ios::binary) << text;
  return name;
}

// For readers of two files: takes the text up to the first "===" off the input.
inline std::string_view take_first_file(std::string_view& input) {
  const std::string_view first = input.substr(0, input.find("==="));
  input.remove_prefix(std::min(input.size(), first.size() + 3));
  return first;
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline void check(const Source& source) {
  const std::size_t count = detail::node_count(source);
  for (const SourceQuery& query : source.queries) {
    require(query.ends.source < count && query.ends.target < count);
  }
  if (const auto* map = std::get_if<GridMap>(&source.graph)) {
    require(count == std::size_t{map->width} * map->height);
    return;
  }
  const auto& network = std::get<Network>(source.graph);
  require(network.unit >= 1 && (network.points.empty() || network.points.size() == count));
  for (const Arc& arc : network.arcs) {
    require(arc.from < count && arc.to < count && arc.cost >= 0 && arc.cost < cost_limit);
  }
}

}  // namespace pathlab::fuzzing
