#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include <fmt/format.h>

#include <pathlab/generators/formats/csv/numbers.hpp>
#include <pathlab/generators/formats/csv/spelling.hpp>
#include <pathlab/generators/maps/grid_rows.hpp>
#include <pathlab/generators/maps/text_grid.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Whether these are 0, 1, 2 and so on, or 1, 2, 3.
bool count_up(std::span<const std::string> cells) {
  const std::size_t first = !cells.empty() && cells[0] == "1" ? 1 : 0;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (cells[index] != std::to_string(first + index)) return false;
  }
  return true;
}

class TextGridReader {
 public:
  TextGridReader(const std::filesystem::path& file, const TableOptions& table, Legend legend,
                 const NumberMeaning& meaning)
      : file_(file),
        table_(table),
        legend_(std::move(legend)),
        meaning_(meaning),
        rows_(file, table.separator, legend_) {}

  Source read(const GridRules& rules) {
    find_margins();
    measure();
    MapBuilder builder(width_, kept_.size(), {file_}, meaning_);
    table_.separator = rows_.separator().value_or(',');
    TableNumbers numbers(file_, table_, TableNumbers::Evidence::any_column);
    for (const std::size_t index : kept_) {
      const CsvRow row = rows_[index];
      builder.move_to_line(row.line);
      for (std::size_t column = left_; column < left_ + width_; ++column) {
        const std::string_view cell = row.cell(column);
        if (const auto known = legend_.find(cell); known != legend_.end()) {
          builder.add(known->second);
        } else if (cell.empty()) {
          add_empty(builder);
        } else if (const auto number = number_in_map(numbers.in(row, column))) {
          builder.add_number(*number);
        } else {
          throw InputError({file_, row.line},
                           unknown_cell(cell, ". S G and a space are open, and # @ are blocked"));
        }
      }
    }
    Source source = builder.finish(rules);
    if (top_ > 0) {
      source.notes.push_back(fmt::format("left out {} above the grid{}", counted(top_, "line"),
                                         left_ > 0 ? ", and the rows' names" : ""));
    }
    return source;
  }

 private:
  bool is_known(const std::string& cell) const {
    return legend_.contains(cell) || looks_numeric(cell) || number_in_map(cell);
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

  // Whether the first column counts the rows from this one on.
  bool numbers_rows(std::size_t first) const {
    std::vector<std::string> names;
    for (std::size_t index = first; index < rows_.size(); ++index) {
      if (const CsvRow row = rows_[index]; row.extent() > 0) names.push_back(row.cells[0]);
    }
    return names.size() > 1 && count_up(names);
  }

  // As pandas and spreadsheets head their columns: 0, 1, 2 or A, B, C.
  bool heads_columns(const CsvRow& row) const {
    if (!rows_.separator() || row.extent() < 2) return false;
    const auto cells = std::span(row.cells).first(row.extent());
    const auto is_name = [&](const std::string& cell) { return !is_known(cell); };
    if (cells[0].empty()) {
      return (count_up(cells.subspan(1)) || std::ranges::all_of(cells.subspan(1), is_name)) &&
             numbers_rows(top_ + 1);
    }
    if (cells.size() < 3) return false;
    if (lowered(cells[0] + cells[1] + cells[2]) == "abc" && is_name(cells[0])) return true;
    if (cells[0] != "0" || !count_up(cells)) return false;
    if (!meaning_.are_costs && cells.size() > 3) return true;
    throw InputError({file_, row.line},
                     "this row may be the numbers of the columns, or cells; say 'header: true' or "
                     "'header: false'");
  }

  void find_margins() {
    std::size_t usual_extent = 0;
    for (bottom_ = rows_.size(); bottom_ > 0; --bottom_) {
      usual_extent = rows_[bottom_ - 1].extent();
      if (usual_extent > 0) break;
    }
    if (bottom_ == 0) throw InputError({file_}, "this file holds no grid");
    std::optional<CsvRow> heading;
    for (std::size_t index = 0; index + 1 < bottom_; ++index) {
      const CsvRow row = rows_[index];
      if (row.extent() == 0) continue;
      if (!is_title(row, usual_extent)) break;
      heading = row;
      top_ = index + 1;
    }
    // Empty rows under a title are no part of the grid.
    const bool is_headed = heading && rows_.separator() && heading->extent() >= usual_extent;
    while ((top_ > 0 || table_.header == true) && rows_[top_].extent() == 0) ++top_;
    if (!is_headed && top_ + 1 < bottom_ &&
        (table_.header ? *table_.header : heads_columns(rows_[top_]))) {
      heading = rows_[top_++];
    } else if (!is_headed) {
      return;
    }
    if (heading->cell(0).empty() ||
        (bottom_ - top_ > 2 && numbers_rows(top_) && !meaning_.are_costs))
      left_ = 1;
    if (left_ == 0 && bottom_ - top_ > 2 && numbers_rows(top_) && table_.header != true) {
      throw InputError({file_, heading->line},
                       "the first column may number the rows; if so leave its heading empty, and "
                       "if it holds costs say 'header: true'");
    }
  }

  // Finds the width, and the rows that belong to the grid.
  void measure() {
    std::vector<std::size_t> extents;
    std::size_t fewest_filled = std::numeric_limits<std::size_t>::max();
    for (std::size_t index = top_; index < bottom_; ++index) {
      const CsvRow row = rows_[index];
      extents.push_back(row.extent());
      if (row.extent() == 0) continue;
      const auto cells = std::span(row.cells).subspan(left_);
      fewest_filled =
          std::min<std::size_t>(fewest_filled, cells.size() - std::ranges::count(cells, ""));
      has_zeros_ = has_zeros_ || std::ranges::any_of(cells, [](const std::string& cell) {
                     return !cell.empty() && cell[0] == '0' && number_in_map(cell) == 0.0;
                   });
    }
    const std::size_t extent = std::ranges::max(extents);
    width_ = extent - left_;
    const bool uses_empty_cells = fewest_filled < width_;
    for (std::size_t index = top_; index < bottom_; ++index) {
      // A row of separators alone is a wall among costs, and otherwise a stray.
      if (extents[index - top_] == 0) {
        if (uses_empty_cells || (meaning_.are_costs && !kept_.empty())) kept_.push_back(index);
        continue;
      }
      kept_.push_back(index);
      if (extents[index - top_] == extent || rows_.has_space_cells()) continue;
      if (const CsvRow row = rows_[index]; row.cells.size() < extent) {
        throw InputError({file_, row.line}, fmt::format("this row has {}, but another has {}",
                                                        counted(row.cells.size(), "cell"), extent));
      }
    }
  }

  // A spreadsheet leaves a 0 empty, but then it leaves all of them so.
  void add_empty(MapBuilder& builder) const {
    if (!rows_.separator()) return builder.add(legend_.at(" "));
    if (meaning_.are_costs) return builder.add({Cell::blocked});
    if (has_zeros_) builder.fail("is empty, though others hold 0; fill it in");
    meaning_.blocked ? builder.add_number(0) : builder.add({});
  }

  const std::filesystem::path& file_;
  TableOptions table_;
  Legend legend_;
  const NumberMeaning& meaning_;
  GridRows rows_;
  std::size_t top_ = 0;  // the first row and column of the grid, and the row after its last
  std::size_t left_ = 0;
  std::size_t bottom_ = 0;
  std::size_t width_ = 0;
  std::vector<std::size_t> kept_;
  bool has_zeros_ = false;
};

}  // namespace

std::optional<double> number_in_map(std::string_view text) {
  if (const auto number = parse_decimal(text)) return number->value();
  const std::string word = lowered(text);
  if (is_one_of(word, {"inf", "+inf", ".inf", "infinity", "\u221e"}))
    return std::numeric_limits<double>::infinity();
  if (is_one_of(word, {"nan", ".nan", "na", "n/a", "#n/a"})) return std::nan("");
  if (is_one_of(word, {"true", "false"})) return word == "true" ? 1 : 0;
  return std::nullopt;
}

Source read_text_grid(const std::filesystem::path& file, const TableOptions& table, Legend legend,
                      const NumberMeaning& meaning, const GridRules& rules) {
  // The other letters of Moving AI's maps mean other things elsewhere: T may be a target.
  for (const char* letter : {".", " ", "S", "G"}) legend.try_emplace(letter);
  for (const char* letter : {"#", "@"}) legend.try_emplace(letter, Ground{Cell::blocked});
  Source source = TextGridReader(file, table, std::move(legend), meaning).read(rules);
  source.map_name = plain_name(file);
  return source;
}

}  // namespace pathlab::detail
