#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/formats/scenario.hpp>

namespace pathlab::detail {
namespace {

using Folders = std::vector<std::filesystem::path>;

std::filesystem::path file_if_given(const Options& options, std::string_view name) {
  return options.has(name) ? options.file(name) : std::filesystem::path();
}

FormatDescriptor map_format() {
  return {.name = "map",
          .summary = "a Moving AI grid map",
          .extensions = {".map"},
          .options = with_grid_rules({}),
          .read = [](const Options& options) {
            return read_map(options.file("file"), grid_rules_in(options));
          }};
}

std::vector<Options> one_part_per_map(const Options& options, const Folders& folders) {
  if (options.has("map")) return {options};
  std::vector<Options> parts;
  for (const ScenarioMap& map : find_scenario_maps(options.file("file"), folders)) {
    Value found = Value::of(map.name, options.value("file").where);
    found.path = map.path;
    Value values = options.values();
    values.set("map", found);
    parts.emplace_back(values);
  }
  return parts;
}

Source read_scenario_part(const Options& options) {
  Source source = read_map(options.file("map"), grid_rules_in(options));
  source.map_name = options.text("map");
  source.queries = resolve_queries(source, read_scenario(options.file("file"), source));
  return source;
}

FormatDescriptor scenario_format() {
  return {.name = "scenario",
          .summary = "a Moving AI scenario: one graph for each map it names, with its queries",
          .extensions = {".scen"},
          .options = with_grid_rules(
              {{.name = "map",
                .type = Option::file,
                .summary = "the one map to use; by default all are sought near the scenario"}}),
          .read = read_scenario_part,
          .split = one_part_per_map};
}

FormatDescriptor dimacs_format() {
  return {.name = "dimacs",
          .summary = "a directed graph in the format of the 9th DIMACS Challenge",
          .extensions = {".gr"},
          .options = {{.name = "coordinates", .type = Option::file, .summary = "its .co file"},
                      geometry_option("what a comment in the file says, or else geographic")},
          .read = [](const Options& options) {
            return read_dimacs(options.file("file"), file_if_given(options, "coordinates"),
                               geometry_in(options));
          }};
}

}  // namespace

std::vector<FormatDescriptor> built_in_formats() {
  return {inline_edges_format(), map_format(), scenario_format(), dimacs_format()};
}

}  // namespace pathlab::detail
