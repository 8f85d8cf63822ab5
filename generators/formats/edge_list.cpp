#include <fmt/core.h>

#include <pathlab/generators/formats/csv/table.hpp>
#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/limits.hpp>

namespace pathlab::detail {
namespace {

// Each returns its part of the note.

std::string read_edge_rows(NetworkBuilder& builder, const EdgeListFiles& files,
                           std::string& weight_column) {
  enum { source, target, weight };
  CsvTable table(
      files.edges,
      {source_role,
       target_role,
       {"weight",
        "w cost length len distance dist time traveltime duration km miles metres meters "
        "minutes seconds lengthm lengthkm distancem distancekm",
        Role::unless_bare}},
      files.options);
  while (table.next()) {
    const NodeId from = builder.node(table.node(source));
    const NodeId to = builder.node(table.node(target));
    builder.add_arc(from, to,
                    table.has(weight) ? parse_weight(table.number(weight), table) : Decimal{1});
  }
  weight_column = table.has(weight) ? table.column_name(weight) : "none";
  std::string note = table.summary() + (table.has(weight) ? "" : "; every weight is 1");
  for (const std::string& heading : table.headings()) {
    const std::string key = heading_key(heading);
    if (key == "directed" || key == "oneway" || key == "direction" || key == "reversecost") {
      note += fmt::format("; column {} is not read, as the option 'directed' holds for all rows",
                          excerpt(heading));
    }
  }
  return note;
}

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

// Names are compared exactly, so a slip of the keyboard makes a new node.
void warn_of_near_twins(Source& source) {
  std::unordered_map<std::string, std::string_view> seen;
  for (const std::string& name : std::get<Network>(source.graph).names) {
    if (parse_count(name)) continue;
    const auto [earlier, is_new] =
        seen.try_emplace(lowered(name.substr(0, name.find_last_not_of('.') + 1)), name);
    if (is_new) continue;
    source.notes.push_back(fmt::format("{} and {} are two nodes; if they are one, spell them alike",
                                       excerpt(earlier->second), excerpt(name)));
    return;
  }
}

}  // namespace

Source read_edge_list(const EdgeListFiles& files) {
  NetworkBuilder builder({files.edges});
  std::string weight_column;
  std::vector<std::string> notes{read_edge_rows(builder, files, weight_column)};
  Geometry geometry = Geometry::plane;
  if (!files.nodes.empty()) notes.push_back(read_node_rows(builder, files, geometry));
  Source source = builder.finish(files.directed, files.geometry.value_or(geometry));
  notes.front() = what_was_read(source) + "; " + notes.front();
  source.notes.insert(source.notes.begin(), notes.begin(), notes.end());
  warn_of_near_twins(source);
  // Otherwise two entries that differ only in this column would look alike in the results.
  source.effective["weight"] = weight_column;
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
