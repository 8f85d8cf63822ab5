#include <fmt/format.h>

#include <pathlab/generators/formats/attributed/python_edges.hpp>
#include <pathlab/generators/formats/csv/counts_line.hpp>
#include <pathlab/generators/formats/csv/directions.hpp>
#include <pathlab/generators/formats/csv/table.hpp>
#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/limits.hpp>

namespace pathlab::detail {
namespace {

const Role weight_role{
    .name = "weight",
    .usual =
        "w cost length len distance dist time traveltime duration km miles metres meters "
        "minutes seconds lengthm lengthkm distancem distancekm",
    .need = Role::unless_bare,
    .unlike = "directed isdirected dirflag oneway isoneway type"};

// `directed` is what holds for the whole file, and is cleared if the rows have their own say.
Weighting read_edge_rows(NetworkBuilder& builder, const EdgeListFiles& files,
                         std::optional<bool>& directed) {
  TableOptions options = files.options;
  if (!options.separator) options.separator = detect_separator(files.edges);
  const std::optional<CountsLine> counts = find_counts_line(files.edges, options);
  if (counts) options.skipped_line = counts->where.line;

  enum { source, target, weight };
  CsvTable table(files.edges, {source_role, target_role, weight_role}, options);
  bool more = table.next();
  RowDirections directions(table, table.column_of(weight), files.directed.has_value());
  if (directions.stated()) directed.reset();
  std::uint64_t rows = 0;
  for (; more; more = table.next(), ++rows) {
    const NodeId from = builder.node(table.node(source));
    const NodeId to = builder.node(table.node(target));
    if (directions.stated()) {
      directions.add_row(builder, from, to);
      continue;
    }
    directions.check_unread_type();
    builder.add_arc(from, to,
                    table.has(weight) ? parse_weight(table.number(weight), table) : Decimal{1});
  }
  if (counts) counts->complete(builder, rows);
  return {table.has(weight) ? table.column_name(weight) : "none",
          table.summary() + (table.has(weight) ? "" : "; every weight is 1") +
              (counts ? "; the first line counts nodes and edges" : "") + directions.note()};
}

Weighting read_edges(NetworkBuilder& builder, const EdgeListFiles& files,
                     std::optional<bool>& directed) {
  const auto& columns = files.options.columns;
  const bool is_table = columns.contains("source") || columns.contains("target") ||
                        files.options.counts || files.options.header == true;
  if (is_table || !holds_python_values(files.edges))
    return read_edge_rows(builder, files, directed);
  AttributeOptions options{.directed = directed};
  if (columns.contains("weight")) options.weight = columns.at("weight");
  return read_python_edges(builder, files.edges, options);
}

// Returns its note.
std::string read_node_rows(NetworkBuilder& builder, const EdgeListFiles& files,
                           Geometry& geometry) {
  enum { node, x, y, z };
  CsvTable table(files.nodes,
                 {node_role,
                  {"x", "xcoord xcoordinate easting", Role::required, "lon lng long longitude"},
                  {"y", "ycoord ycoordinate northing", Role::required, "lat latitude"},
                  {"z", "", Role::optional}},
                 {.decimal = files.options.decimal, .columns = files.options.columns});
  builder.take_points_from({files.nodes});
  const std::size_t linked = builder.node_count();
  while (table.next()) {
    const auto coordinate = [&](std::size_t axis) {
      if (axis == z && (!table.has(z) || table.is_empty(z))) return 0.0;
      return parse_coordinate(table.number(axis), table).value();
    };
    const std::string name = table.node(node);
    if (!builder.place(builder.node(name), {coordinate(x), coordinate(y), coordinate(z)})) {
      table.fail(fmt::format("node {} is listed twice, in different places", excerpt(name)));
    }
  }
  if (!builder.has_points()) throw InputError({files.nodes}, "the file has no rows of data");
  const std::string x_key = heading_key(table.column_name(x));
  if (x_key.starts_with("lon") || x_key == "lng") geometry = Geometry::geographic;
  const std::size_t unlinked = builder.node_count() - linked;
  return fmt::format("coordinates: {}{}", table.summary(),
                     unlinked > 0 ? "; " + counted(unlinked, "node") + " without an edge" : "");
}

}  // namespace

Source read_edge_list(const EdgeListFiles& files) {
  NetworkBuilder builder({files.edges});
  const std::optional<bool> commented = direction_in_comments(files.edges);
  std::optional<bool> directed = files.directed ? files.directed : commented;
  Weighting weighting = read_edges(builder, files, directed);
  if (directed && !files.directed) weighting.note += "; a comment at the top gives the direction";
  Geometry geometry = Geometry::plane;
  const std::string of_nodes = files.nodes.empty() ? "" : read_node_rows(builder, files, geometry);
  Source source = builder.finish(directed.value_or(false), files.geometry.value_or(geometry));
  if (!of_nodes.empty()) source.notes.insert(source.notes.begin(), of_nodes);
  describe_file(source, weighting);
  return source;
}

std::vector<ListedQuery> read_query_table(const std::filesystem::path& file,
                                          const TableOptions& options,
                                          std::vector<std::string>& notes) {
  enum { source, target };
  CsvTable table(file, {source_role, target_role}, options);
  std::vector<ListedQuery> queries;
  while (table.next()) {
    if (queries.size() == query_limit) table.fail(past_limit(query_limit, "queries"));
    queries.push_back({table.node(source), table.node(target), table.where()});
  }
  notes.push_back(
      fmt::format("queries: read {}; {}", counted(queries.size(), "pair"), table.summary()));
  return queries;
}

}  // namespace pathlab::detail
