#include <algorithm>

#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/components/sources/table_formats.hpp>
#include <pathlab/experiments/suite/input_options.hpp>
#include <pathlab/generators/formats/adjacency.hpp>
#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/matrix.hpp>
#include <pathlab/generators/formats/table_kind.hpp>
#include <pathlab/generators/formats/tntp.hpp>

namespace pathlab::detail {
namespace {

std::vector<std::string> table_roles() {
  return {"source", "target", "weight", "node", "x", "y", "z"};
}

// Those of `csv`, of which the other formats take some.
std::vector<Option> all_table_options() {
  return with_table_options(
      {directed_option(),
       {.name = "coordinates", .type = Option::file, .summary = "a table of node, x and y"},
       geometry_option("geographic if x is headed as a longitude"),
       decimal_option()},
      table_roles());
}

// `own`, and then the named options of `csv`.
std::vector<Option> with_options_of_csv(std::vector<Option> own,
                                        std::initializer_list<std::string_view> names) {
  for (const Option& option : all_table_options()) {
    if (is_one_of(option.name, names)) own.push_back(option);
  }
  return own;
}

TableFiles table_files_in(const Options& options) {
  return {options.file("file"), file_if_given(options, "coordinates"), direction_in(options),
          geometry_in(options), table_options_in(options, table_roles())};
}

}  // namespace

FormatDescriptor csv_format() {
  std::vector<Option> declared = all_table_options();
  Option& header = *std::ranges::find(declared, "header", &Option::name);
  header.choices = {"counts"};
  header.summary =
      "whether the table has headings, or starts with its numbers of nodes and edges; by default "
      "detected";
  return {.name = "csv",
          .summary = "a list of edges, in CSV or with spaces between the columns",
          .extensions = {".csv", ".tsv", ".txt", ".edges", ".edgelist"},
          .options = std::move(declared),
          .read = [](const Options& options) { return read_edge_list(table_files_in(options)); },
          .identify =
              [](const std::filesystem::path& file) {
                return kind_of_table(file) == TableKind::matrix ? "matrix" : "csv";
              }};
}

FormatDescriptor matrix_format() {
  return {
      .name = "matrix",
      .summary = "a square table of the weights between all nodes, with or without their names",
      .options = with_options_of_csv({directed_option("unless the matrix is symmetric")},
                                     {"coordinates", "geometry", "decimal", "header", "separator"}),
      .read = [](const Options& options) { return read_matrix(table_files_in(options)); }};
}

FormatDescriptor adjacency_format() {
  return {
      .name = "adjacency",
      .summary = "a node on each line, then its neighbours, each perhaps with a weight: 2,7 or 2:7",
      .extensions = {".adjlist"},
      .options = with_options_of_csv({}, {"directed", "coordinates", "geometry", "separator"}),
      .read = [](const Options& options) { return read_adjacency_list(table_files_in(options)); }};
}

FormatDescriptor tntp_format() {
  return {
      .name = "tntp",
      .summary = "the one-way links of a transportation network; no route passes through a zone",
      .extensions = {".tntp"},
      .options = with_options_of_csv({{.name = "weight",
                                       .summary = "a column, such as free_flow_time, or none",
                                       .fallback = "length"}},
                                     {"coordinates", "geometry"}),
      .read = [](const Options& options) {
        return read_tntp(table_files_in(options), options.text("weight"));
      }};
}

}  // namespace pathlab::detail
