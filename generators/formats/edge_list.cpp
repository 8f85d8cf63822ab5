#include <algorithm>

#include <fmt/format.h>

#include <pathlab/generators/formats/attributed/python_edges.hpp>
#include <pathlab/generators/formats/csv/comments.hpp>
#include <pathlab/generators/formats/csv/counts_line.hpp>
#include <pathlab/generators/formats/csv/directions.hpp>
#include <pathlab/generators/formats/csv/spelling.hpp>
#include <pathlab/generators/formats/csv/table.hpp>
#include <pathlab/generators/formats/csv/two_tables.hpp>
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

// Of the whole file. Absent if neither the suite nor a comment gives one.
std::optional<bool> stated_direction(const TableFiles& files, const TopComments& top) {
  return files.directed ? files.directed : top.directed;
}

std::string comment_note(const TableFiles& files, const TopComments& top) {
  return top.directed && !files.directed ? "; a comment at the top gives the direction" : "";
}

// Lists with spaces often start with the edge 0 1, and seldom come from pandas.
void ask_about_column_numbers(const std::filesystem::path& file, const TableOptions& options) {
  if (options.header || options.counts || options.separator == ' ') return;
  CsvRow first;
  if (!CsvRows(file, *options.separator).next(first) || first.comment ||
      !are_column_numbers(first.cells)) {
    return;
  }
  throw InputError(
      {file, first.line},
      fmt::format(
          "{}; say 'header: true' to skip it{}{}",
          first.cells[0].empty()
              ? "this row numbers the columns, as pandas does, and the first column the rows"
              : "this row may number the columns, as pandas does",
          first.cells[0].empty() ? "" : ", or 'header: false' if it is an edge",
          options.other_formats));
}

// Where no heading says what the weights are, their size may show that they are dates or ids.
struct WeightRange {
  void add(double weight) {
    least = std::min(least.value_or(weight), weight);
    most = std::max(most, weight);
  }
  std::string note() const {
    return least ? fmt::format("; weights range from {} to {}", *least, most) : "";
  }

  std::optional<double> least;
  double most = 0;
};

Source read_edge_rows(const TableFiles& files, const TopComments& top) {
  TableOptions options = with_separator(files.options, files.edges);
  top.choose_columns(options);
  options.other_formats =
      ". That is for a list of edges, one in each row. For a table of the weights between all "
      "nodes say 'format: matrix', and for nodes followed by their neighbours 'format: "
      "adjacency'. A maze is none of these: say 'format: grid'";
  ask_about_column_numbers(files.edges, options);
  const std::optional<CountsLine> counts = find_counts_line(files.edges, options);
  if (counts) options.skipped_lines = {counts->where.line, counts->edges_line};

  enum { source, target, weight };
  CsvTable table(files.edges, {source_role, target_role, weight_role}, options);
  bool more = table.next();
  const std::optional<bool> directed = stated_direction(files, top);
  RowDirections directions(table, table.column_of(weight), files.directed);
  const bool may_be_two_tables =
      table.headings().empty() && table.has(weight) && !options.header && !counts && !top.edges;
  NetworkBuilder builder({files.edges});
  OppositeArcs opposites;
  WeightRange range;
  std::vector<RowEnds> ends;
  std::uint64_t rows = 0;
  for (; more; more = table.next(), ++rows) {
    const NodeId from = builder.node(table.node(source));
    const NodeId to = builder.node(table.node(target));
    if (directions.stated()) {
      directions.add_row(builder, from, to);
      continue;
    }
    directions.check_unread_type();
    const Decimal cost = table.has(weight) ? parse_weight(table.number(weight), table) : Decimal{1};
    builder.add_arc(from, to, cost);
    if (table.has(weight) && table.headings().empty()) range.add(cost.value());
    if (!directed && table.has(weight)) opposites.add(from, to, cost, table.line());
    if (may_be_two_tables) ends.push_back({from, to, table.line()});
  }
  if (counts) counts->complete(builder, rows);
  top.check_rows(rows);
  directions.check_two_way_rows();

  const Weighting weighting{
      table.has(weight) ? table.column_name(weight) : "none",
      table.summary() + (table.has(weight) ? "" : "; every weight is 1") + range.note() +
          (counts ? "; the top of the file counts nodes and edges" : "") + directions.note() +
          (directions.stated() ? "" : comment_note(files, top))};
  Source result =
      finish_table(builder, files, !directions.stated() && directed.value_or(false), weighting);
  refuse_two_tables(std::move(ends), std::get<Network>(result.graph), files.edges);
  if (const auto unequal = opposites.compare().unequal)
    throw InputError({files.edges, unequal->later.position}, unequal->question());
  return result;
}

}  // namespace

Source read_edge_list(const TableFiles& files) {
  const TopComments top = read_top_comments(files.edges);
  const auto& columns = files.options.columns;
  const bool is_table = columns.contains("source") || columns.contains("target") ||
                        files.options.counts || files.options.header == true;
  if (is_table || !holds_python_values(files.edges)) return read_edge_rows(files, top);
  AttributeOptions options{.directed = stated_direction(files, top)};
  if (columns.contains("weight")) options.weight = columns.at("weight");
  NetworkBuilder builder({files.edges});
  Weighting weighting = read_python_edges(builder, files.edges, options);
  weighting.note += comment_note(files, top);
  return finish_table(builder, files, options.directed.value_or(false), weighting);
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
