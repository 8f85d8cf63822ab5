#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/generators/formats/csv/rows.hpp>
#include <pathlab/generators/maps/map_builder.hpp>
#include <pathlab/generators/maps/printed_rows.hpp>

namespace pathlab::detail {

// The letter at the start of the text, which in UTF-8 may take several bytes.
std::string_view first_letter(std::string_view text);

// The lines of a grid in text that are not blank, and how they split into cells.
class GridRows {
 public:
  // A mark that the legend names is a cell, and is not taken for the separator.
  GridRows(const std::filesystem::path& file, std::optional<char> separator, const Legend& legend);

  std::size_t size() const { return lines_.size(); }
  CsvRow operator[](std::size_t index) const;
  // Absent if each letter is a cell. A space stands for any run of spaces and tabs.
  std::optional<char> separator() const { return separator_; }
  // Whether the rows are letters with spaces among them. An editor may have trimmed their ends.
  bool has_space_cells() const { return has_space_cells_; }

 private:
  using Line = NumberedLine;

  std::optional<char> find_separator(const Legend& legend) const;
  bool is_drawn_with_spaces(const Legend& legend) const;

  std::vector<Line> lines_;
  std::optional<char> separator_;
  bool has_space_cells_ = false;
  std::size_t least_width_ = 0;  // of such rows; spaces that all of them end with are cells
};

}  // namespace pathlab::detail
