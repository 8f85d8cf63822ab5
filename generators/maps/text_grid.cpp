#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include <fmt/format.h>

#include <pathlab/generators/formats/csv/numbers.hpp>
#include <pathlab/generators/maps/grid_margins.hpp>
#include <pathlab/generators/maps/grid_rows.hpp>
#include <pathlab/generators/maps/text_grid.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

class TextGridReader {
 public:
  TextGridReader(const std::filesystem::path& file, const TableOptions& table, Legend legend,
                 const NumberMeaning& meaning, std::optional<bool> row_names)
      : file_(file),
        table_(table),
        legend_(std::move(legend)),
        meaning_(meaning),
        rows_(file, table.separator, legend_),
        margins_(find_margins(rows_, file, {table.header, row_names}, legend_, meaning.are_costs)) {
  }

  Source read(const GridRules& rules) {
    measure();
    settle_empty_edges();
    MapBuilder builder(width_, kept_.size(), {file_}, meaning_);
    table_.separator = rows_.separator().value_or(',');
    TableNumbers numbers(file_, table_, TableNumbers::Evidence::any_column);
    for (const std::size_t index : kept_) {
      const CsvRow row = rows_[index];
      builder.move_to_line(row.line);
      for (std::size_t column = margins_.left; column < margins_.left + width_; ++column) {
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
    if (margins_.top > 0) {
      source.notes.push_back(fmt::format("left out {} above the grid{}",
                                         counted(margins_.top, "line"),
                                         margins_.left > 0 ? ", and the rows' names" : ""));
    } else if (margins_.left > 0) {
      source.notes.emplace_back("left out the rows' names");
    }
    if (has_strays_) source.notes.emplace_back("left out rows or columns that are wholly empty");
    return source;
  }

 private:
  // Finds the rows that hold anything, their width, and how they write their cells.
  void measure() {
    std::size_t extent = 0;
    std::size_t fewest_filled = std::numeric_limits<std::size_t>::max();
    CsvRow shortest;
    for (std::size_t index = margins_.top; index < rows_.size(); ++index) {
      const CsvRow row = rows_[index];
      if (row.extent() == 0) continue;
      if (kept_.empty() || row.cells.size() < shortest.cells.size()) shortest = row;
      kept_.push_back(index);
      extent = std::max(extent, row.extent());
      const auto cells = std::span(row.cells).subspan(margins_.left);
      fewest_filled =
          std::min<std::size_t>(fewest_filled, cells.size() - std::ranges::count(cells, ""));
      has_dots_ = has_dots_ || std::ranges::count(cells, ".") > 0;
      has_zeros_ = has_zeros_ || std::ranges::any_of(cells, [](const std::string& cell) {
                     return cell.find_first_of("0Ff") == 0 && number_in_map(cell) == 0.0;
                   });
    }
    if (shortest.cells.size() < extent && !rows_.has_space_cells()) {
      throw InputError({file_, shortest.line},
                       fmt::format("this row has {}, but another has {}",
                                   counted(shortest.cells.size(), "cell"), extent));
    }
    width_ = extent - margins_.left;
    empty_columns_ = std::max(shortest.cells.size(), extent) - extent;
    uses_empty_cells_ = fewest_filled < width_;
  }

  // Rows and columns of separators alone are cells wherever an empty cell has a meaning. They are
  // strays in a table that writes out its plain ground.
  void settle_empty_edges() {
    if (margins_.gap_line && uses_empty_cells_) {
      throw InputError({file_, *margins_.gap_line},
                       "this empty row may be a gap under the title, or cells; remove it if it is "
                       "a gap, and otherwise remove the title");
    }
    std::vector<std::size_t> all;
    for (std::size_t index = margins_.top; index < rows_.size(); ++index) {
      // Where rows have names, one without is no part of the grid.
      const CsvRow row = rows_[index];
      if (row.extent() > 0 || margins_.left == 0) all.push_back(index);
    }
    if (all.size() == kept_.size() && empty_columns_ == 0) return;
    if (meaning_.are_costs || uses_empty_cells_) {
      kept_ = std::move(all);
      width_ += empty_columns_;
    } else if (has_zeros_ || has_dots_) {
      has_strays_ = true;
    } else {
      throw InputError({file_},
                       "only whole rows or columns are empty, so they may be cells or stray "
                       "separators; fill them in, or remove them");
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
  GridMargins margins_;
  std::vector<std::size_t> kept_;  // the rows of the grid
  std::size_t width_ = 0;
  std::size_t empty_columns_ = 0;  // that every row ends with
  bool uses_empty_cells_ = false;  // apart from those, and from wholly empty rows
  bool has_zeros_ = false;
  bool has_dots_ = false;
  bool has_strays_ = false;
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
                      const NumberMeaning& meaning, const GridRules& rules,
                      std::optional<bool> row_names) {
  // The other letters of Moving AI's maps mean other things elsewhere: T may be a target.
  for (const char* letter : {".", " ", "S", "G"}) legend.try_emplace(letter);
  for (const char* letter : {"#", "@"}) legend.try_emplace(letter, Ground{Cell::blocked});
  Source source = TextGridReader(file, table, std::move(legend), meaning, row_names).read(rules);
  source.map_name = plain_name(file);
  return source;
}

}  // namespace pathlab::detail
