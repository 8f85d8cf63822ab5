#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/suite/input_options.hpp>
#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/graphml.hpp>
#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/formats/osm.hpp>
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

FormatDescriptor osm_format() {
  return {.name = "osm",
          .summary = "the roads or paths of an OpenStreetMap extract",
          .extensions = {".osm", ".pbf"},
          .options = {{.name = "profile",
                       .type = Option::choice,
                       .summary = "who travels, which decides ways, directions and speeds",
                       .fallback = "car",
                       .choices = {"car", "foot"}},
                      metric_option()},
          .read = [](const Options& options) {
            const Profile profile = options.text("profile") == "car" ? Profile::car : Profile::foot;
            return read_osm(options.file("file"), profile, metric_in(options));
          }};
}

FormatDescriptor graphml_format() {
  return {.name = "graphml",
          .summary = "GraphML, as NetworkX and OSMnx save it",
          .extensions = {".graphml"},
          .options = {{.name = "weight",
                       .summary = "the edge attribute, or none; by default weight, or else length"},
                      {.name = "directed",
                       .type = Option::flag,
                       .summary = "whether edges lead one way only; by default as the file says"},
                      geometry_option("geographic if the file's crs or attribute names say so")},
          .read = [](const Options& options) {
            GraphmlOptions graphml{.geometry = geometry_in(options)};
            if (options.has("weight")) graphml.weight = options.text("weight");
            if (options.has("directed")) graphml.directed = options.flag("directed");
            return read_graphml(options.file("file"), graphml);
          }};
}

FormatDescriptor csv_format() {
  const std::vector<std::string> roles{"source", "target", "weight", "node", "x", "y", "z"};
  return {.name = "csv",
          .summary = "a list of edges, in CSV or with spaces between the columns",
          .extensions = {".csv", ".tsv", ".txt", ".edges", ".edgelist"},
          .options = with_table_options(
              {directed_option(),
               {.name = "coordinates", .type = Option::file, .summary = "a table of node, x and y"},
               geometry_option("geographic if x is headed as a longitude"),
               {.name = "decimal",
                .type = Option::choice,
                .summary = "the decimal mark; by default detected",
                .choices = {"point", "comma"}}},
              roles),
          .read = [roles](const Options& options) {
            return read_edge_list({options.file("file"), file_if_given(options, "coordinates"),
                                   options.flag("directed"), geometry_in(options),
                                   table_options_in(options, roles)});
          }};
}

}  // namespace

std::vector<FormatDescriptor> built_in_formats() {
  return {inline_edges_format(), map_format(),     scenario_format(), dimacs_format(),
          osm_format(),          graphml_format(), csv_format()};
}

}  // namespace pathlab::detail
