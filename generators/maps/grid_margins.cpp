#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <pathlab/generators/formats/csv/numbers.hpp>
#include <pathlab/generators/formats/csv/spelling.hpp>
#include <pathlab/generators/maps/grid_margins.hpp>
#include <pathlab/generators/maps/text_grid.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// The size of the step, if these are several numbers that rise or fall evenly; otherwise 0.
double even_step(std::span<const std::string> cells) {
  double step = 0;
  double last = 0;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const auto number = parse_decimal(cells[index]);
    if (!number) return 0;
    if (index == 1) step = number->value() - last;
    if (index > 1 && std::abs(number->value() - last - step) > 1e-6 * std::abs(step)) return 0;
    last = number->value();
  }
  return std::abs(step);
}

// Whether these count from 0 or 1, or down to it.
bool are_numbering(std::span<const std::string> cells) {
  if (even_step(cells) != 1) return false;
  const auto least = std::min(number_in_map(cells.front()), number_in_map(cells.back()));
  return least == 0.0 || least == 1.0;
}

struct MarginFinder {
  const GridRows& rows;
  const std::filesystem::path& file;
  const MarginOptions& options;
  const Legend& legend;
  bool holds_costs;

  bool is_known(const std::string& cell) const {
    return legend.contains(cell) || looks_numeric(cell) || number_in_map(cell);
  }

  // A row of the grid with a few unknown letters must not pass for one.
  bool is_title(const CsvRow& row, std::size_t usual_extent) const {
    std::size_t known = 0;
    std::size_t unknown = 0;
    bool has_word = false;
    for (const std::string& cell : row.cells) {
      if (trimmed(cell).empty()) continue;
      ++(is_known(cell) ? known : unknown);
      has_word = has_word || (!is_known(cell) && first_letter(cell) != cell);
    }
    if (has_word) return known == 0 || row.extent() != usual_extent;
    return unknown > known && row.extent() != usual_extent;
  }

  std::vector<std::string> first_column(std::size_t top) const {
    std::vector<std::string> cells;
    for (std::size_t index = top; index < rows.size(); ++index) {
      if (const CsvRow row = rows[index]; row.extent() > 0) cells.push_back(row.cells[0]);
    }
    return cells;
  }

  // Whether the first heading stands over the rows' names: it is empty, or a name before numbers.
  bool has_corner(const CsvRow& heading) const {
    return heading.cell(0).empty() ||
           (!is_known(heading.cells[0]) && parse_decimal(heading.cell(1)));
  }

  // As pandas and spreadsheets head their columns: 0, 1, 2 or A, B, C.
  bool heads_columns(std::size_t index) const {
    const CsvRow row = rows[index];
    if (!rows.separator() || row.extent() < 2) return false;
    const auto cells = std::span(row.cells).first(row.extent());
    const auto is_name = [&](const std::string& cell) { return !is_known(cell); };
    if (has_corner(row)) {
      const auto headings = cells.subspan(1);
      if ((are_numbering(headings) || std::ranges::all_of(headings, is_name)) &&
          are_numbering(first_column(index + 1))) {
        return true;
      }
      if (even_step(headings) == 0 || (headings.size() < 3 && headings[0] != "0")) return false;
    } else {
      if (cells.size() < 3) return false;
      if (lowered(cells[0] + cells[1] + cells[2]) == "abc" && is_name(cells[0])) return true;
      if (!are_numbering(cells)) return false;
      if (!holds_costs && cells.size() > 3) return true;
    }
    throw InputError({file, row.line},
                     "this row may be the numbers of the columns, or cells; say 'header: true' or "
                     "'header: false'");
  }

  bool names_rows(std::size_t top, const std::optional<CsvRow>& heading) const {
    if (options.row_names) return *options.row_names;
    if (!rows.separator()) return false;
    if (heading && has_corner(*heading)) return true;
    const std::vector<std::string> column = first_column(top);
    if (column.size() < 3 || !are_numbering(column)) return false;
    if (!holds_costs && (heading || column.size() > 3)) return true;
    throw InputError({file, rows[top].line},
                     "the first column may be the numbers of the rows, or cells; say "
                     "'row_names: true' or 'row_names: false'");
  }

  GridMargins find() const {
    std::size_t bottom = rows.size();
    while (bottom > 0 && rows[bottom - 1].extent() == 0) --bottom;
    if (bottom == 0) throw InputError({file}, "this file holds no grid");
    const std::size_t usual_extent = rows[bottom - 1].extent();
    GridMargins margins;
    std::optional<CsvRow> heading;
    std::size_t first = 0;  // that is neither empty nor a title
    for (; first + 1 < bottom; ++first) {
      const CsvRow row = rows[first];
      if (row.extent() == 0) continue;
      if (!is_title(row, usual_extent)) break;
      heading = row;
      margins.top = first + 1;
    }
    if (heading &&
        (!rows.separator() || heading->extent() < std::max<std::size_t>(usual_extent, 2)))
      heading.reset();
    if (!heading && first + 1 < bottom &&
        (options.header ? *options.header : heads_columns(first))) {
      heading = rows[first];
      margins.top = first + 1;
    } else if (!heading && margins.top > 0 && margins.top < first) {
      margins.gap_line = rows[first - 1].line;
      margins.top = first;
    }
    margins.left = names_rows(margins.top, heading) ? 1 : 0;
    return margins;
  }
};

}  // namespace

GridMargins find_margins(const GridRows& rows, const std::filesystem::path& file,
                         const MarginOptions& options, const Legend& legend, bool holds_costs) {
  return MarginFinder{rows, file, options, legend, holds_costs}.find();
}

}  // namespace pathlab::detail
