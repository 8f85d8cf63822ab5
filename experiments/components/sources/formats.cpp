#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/components/sources/map_formats.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/components/sources/table_formats.hpp>
#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/generators/formats/attributed/dot.hpp>
#include <pathlab/generators/formats/attributed/geojson.hpp>
#include <pathlab/generators/formats/attributed/gml.hpp>
#include <pathlab/generators/formats/attributed/graphml.hpp>
#include <pathlab/generators/formats/attributed/node_link.hpp>
#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/generators/formats/matrix_market.hpp>
#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/formats/osm/osm.hpp>
#include <pathlab/generators/formats/scenario.hpp>

namespace pathlab::detail {
namespace {

using Folders = std::vector<std::filesystem::path>;

FormatDescriptor map_format() {
  return {.name = "map",
          .summary = "a Moving AI grid map",
          .extensions = {".map"},
          .options = with_grid_rules({cells_option()}),
          .read = [](const Options& options) {
            return read_map(options.file("file"), grid_rules_in(options), legend_in(options));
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
  Source source = read_map(options.file("map"), grid_rules_in(options), legend_in(options));
  source.map_name = options.text("map");
  const Options queries = options.has("queries") ? Options(options.value("queries")) : Options();
  const ListedFor listed = listed_for(queries.has("listed") ? queries : options);
  source.queries = resolve_queries(source, read_scenario(options.file("file"), source, listed));
  return source;
}

FormatDescriptor scenario_format() {
  return {.name = "scenario",
          .summary = "a Moving AI scenario: one graph for each map it names, with its queries",
          .extensions = {".scen"},
          .options = with_grid_rules(
              {{.name = "map",
                .type = Option::file,
                .summary = "the one map to use; by default all are sought near the scenario"},
               cells_option()}),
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
                      {.name = "turns",
                       .type = Option::choice,
                       .summary = "what a car does about turn restrictions",
                       .fallback = "obey",
                       .choices = {"obey", "ignore"}},
                      metric_option()},
          .read = [](const Options& options) {
            const Profile profile = options.text("profile") == "car" ? Profile::car : Profile::foot;
            const Turns turns = options.text("turns") == "obey" ? Turns::obey : Turns::ignore;
            return read_osm(options.file("file"), profile, metric_in(options), turns);
          }};
}

// Completes a format whose nodes and edges have attributes.
FormatDescriptor attributed_format(FormatDescriptor format, const std::string& usual_weight,
                                   Source (*read)(const std::filesystem::path&,
                                                  const AttributeOptions&)) {
  format.options = {
      {.name = "weight", .summary = "the edge attribute, or none; by default " + usual_weight},
      directed_option(),
      geometry_option("geographic if the file's crs or attribute names say so")};
  format.read = [read](const Options& options) {
    AttributeOptions given{.directed = direction_in(options), .geometry = geometry_in(options)};
    if (options.has("weight")) given.weight = options.text("weight");
    return read(options.file("file"), given);
  };
  return format;
}

FormatDescriptor graphml_format() {
  return attributed_format({.name = "graphml",
                            .summary = "GraphML, as NetworkX and OSMnx save it",
                            .extensions = {".graphml"}},
                           "weight, or else length", read_graphml);
}

FormatDescriptor gml_format() {
  return attributed_format({.name = "gml",
                            .summary = "GML, as NetworkX, igraph and Gephi save it",
                            .extensions = {".gml"}},
                           "weight, or else length or value", read_gml);
}

FormatDescriptor node_link_format() {
  return attributed_format(
      {.name = "node-link",
       .summary = "JSON lists of nodes and links, as NetworkX and D3 have them",
       .extensions = {".json"},
       .identify = [](const auto& file) { return is_geojson(file) ? "geojson" : "node-link"; }},
      "weight, or else length or value", read_node_link);
}

FormatDescriptor matrix_market_format() {
  return {.name = "mtx",
          .summary = "a square matrix in the Matrix Market format, as SciPy saves it",
          .extensions = {".mtx"},
          .options = {{.name = "weight",
                       .type = Option::choice,
                       .summary = "none makes every weight 1",
                       .fallback = "entries",
                       .choices = {"entries", "none"}},
                      directed_option()},
          .read = [](const Options& options) {
            return read_matrix_market(options.file("file"),
                                      {direction_in(options), options.text("weight") != "none"});
          }};
}

FormatDescriptor geojson_format() {
  return attributed_format({.name = "geojson",
                            .summary = "GeoJSON lines, which meet where they share a point",
                            .extensions = {".geojson"}},
                           "the line's length", read_geojson);
}

FormatDescriptor dot_format() {
  return attributed_format(
      {.name = "dot", .summary = "Graphviz's DOT language", .extensions = {".dot", ".gv"}},
      "weight, or else length", read_dot);
}

}  // namespace

std::vector<FormatDescriptor> built_in_formats() {
  return {inline_edges_format(), map_format(),           scenario_format(), dimacs_format(),
          osm_format(),          graphml_format(),       csv_format(),      gml_format(),
          node_link_format(),    matrix_market_format(), matrix_format(),   adjacency_format(),
          tntp_format(),         geojson_format(),       dot_format(),      image_format(),
          ros_format(),          text_grid_format(),     array_format()};
}

}  // namespace pathlab::detail
