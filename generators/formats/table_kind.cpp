#include <algorithm>
#include <set>
#include <span>

#include <pathlab/generators/formats/csv/comments.hpp>
#include <pathlab/generators/formats/csv/spelling.hpp>
#include <pathlab/generators/formats/csv/table.hpp>
#include <pathlab/generators/formats/matrix_shape.hpp>
#include <pathlab/generators/formats/table_kind.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

std::vector<CsvRow> sample_without_comments(const std::filesystem::path& file, char separator) {
  std::vector<CsvRow> rows = CsvRows(file, separator).sample();
  std::erase_if(rows, [](const CsvRow& row) { return row.comment; });
  return rows;
}

// What `find` gives, or nothing if it refuses the file. Any error is then left to the reader of
// edge lists.
auto unless_refused(const auto& find) -> std::optional<decltype(find())> {
  try {
    return find();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Numbers, with a diagonal of no arcs, or else with one value all along it and symmetric.
bool holds_matrix_values(std::vector<CsvRow> rows, const MatrixShape& shape) {
  std::erase_if(rows, [&](const CsvRow& row) { return row.line < shape.first_line; });
  const auto cell = [&](std::size_t row, std::size_t column) {
    return rows[row].cell(column + shape.first_column());
  };
  bool no_loops = true;
  bool symmetric = shape.size > 2;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    no_loops &= means_no_arc(cell(row, row));
    symmetric &= cell(row, row) == cell(0, 0);
    for (std::size_t column = 0; column < rows.size(); ++column) {
      if (!means_no_arc(cell(row, column)) && !looks_numeric(cell(row, column))) return false;
      symmetric &= cell(row, column) == cell(column, row);
    }
  }
  return shape.size > 1 && (no_loops || symmetric);
}

// Below any titles, at least three rows and columns that hold only two different values.
bool holds_two_values(const std::vector<CsvRow>& rows) {
  std::set<std::string_view> values;
  std::size_t count = 0;
  for (const CsvRow& row : rows) {
    if (count == 0 && row.extent() < 3) continue;
    ++count;
    values.insert(row.cells.begin(), row.cells.begin() + row.extent());
  }
  return count >= 3 && values.size() <= 2;
}

// Most rows are a node and then only pairs such as 2,7 or 2:7, some of which name another row's
// node.
bool lists_weighted_neighbours(const std::vector<CsvRow>& rows) {
  std::set<std::string_view> heads;
  std::vector<std::string_view> neighbours;
  std::size_t fitting = 0;
  std::size_t others = 0;
  for (const CsvRow& row : rows) {
    std::string_view head = row.cells[0];
    if (head.ends_with(':')) head.remove_suffix(1);
    heads.insert(head);
    bool fits = head.find_first_of(",:") == std::string_view::npos;
    for (const std::string_view cell : std::span(row.cells).subspan(1, row.extent() - 1)) {
      const std::size_t mark = cell.find_first_of(",:");
      fits = fits && mark != std::string_view::npos && parse_decimal(cell.substr(mark + 1));
      if (fits) neighbours.push_back(cell.substr(0, mark));
    }
    if (row.extent() > 1) ++(fits ? fitting : others);
  }
  return fitting > others &&
         std::ranges::any_of(neighbours, [&](auto name) { return heads.contains(name); });
}

// Row numbers, and then no more columns than an edge has.
bool may_be_edges_from_pandas(const CsvRow& top) {
  return top.cells[0].empty() && top.extent() <= 4 && are_column_numbers(top.cells);
}

// Under an empty corner.
bool columns_name_the_rows(const std::vector<CsvRow>& rows) {
  const std::vector<std::string>& names = rows.front().cells;
  return rows.size() > 1 && names[0].empty() &&
         std::ranges::all_of(std::span(rows).subspan(1), [&](const CsvRow& row) {
           return !row.cells[0].empty() && std::ranges::count(names, row.cells[0]) > 0;
         });
}

}  // namespace

TableKind kind_of_table(const std::filesystem::path& file) {
  const TopComments top = read_top_comments(file);
  if (top.edges || !top.konect_kind.empty()) return TableKind::edges;
  const TableOptions options = with_separator({}, file);
  const auto sample_by = [&](char separator) {
    return unless_refused([&] { return sample_without_comments(file, separator); })
        .value_or(std::vector<CsvRow>());
  };
  const std::vector<CsvRow> rows = sample_by(*options.separator);
  if (rows.empty()) return TableKind::edges;
  const auto shape = unless_refused([&] { return find_matrix_shape(file, options); });
  const bool named =
      shape && shape->size > 1 && !shape->column_names.empty() && !shape->row_names.empty();
  if (may_be_edges_from_pandas(rows.front())) {
    if (!named) return TableKind::edges;
    throw InputError({file, rows.front().line},
                     "pandas numbers the rows and columns of both a matrix and a list of edges "
                     "like this; say 'format: matrix', or if each row is an edge 'format: csv' and "
                     "'header: true'");
  }
  if (named) return TableKind::matrix;

  const auto heads_edges = [&] {
    return unless_refused([&] { return find_layout(rows, {source_role, target_role}, {}, file); })
               .value_or(CsvLayout())
               .headings.size() > 1;
  };
  if (heads_edges()) return TableKind::edges;
  // The reader of matrices will say what this one lacks.
  if (columns_name_the_rows(rows)) return TableKind::matrix;
  const std::string not_a_maze = ". A maze is neither: say 'format: grid'";
  if (shape && holds_matrix_values(rows, *shape)) {
    throw InputError({file, shape->first_line},
                     "this table is square; say 'format: matrix' if it holds the weights between "
                     "all nodes, or 'format: csv' if each row is an edge" +
                         not_a_maze);
  }
  if (holds_two_values(rows)) {
    throw InputError(
        {file},
        "this table holds only two different values. If it is a maze, say 'format: grid'; "
        "if it says which "
        "nodes are joined, say 'format: matrix'; if each row is an edge, 'format: csv'");
  }
  if (lists_weighted_neighbours(rows) || lists_weighted_neighbours(sample_by(' '))) {
    throw InputError({file},
                     "these lines look like a node and then its neighbours, each with a weight; if "
                     "so say 'format: adjacency', or if each row is an edge 'format: csv'");
  }
  return TableKind::edges;
}

}  // namespace pathlab::detail
