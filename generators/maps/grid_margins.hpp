#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <pathlab/generators/maps/grid_rows.hpp>

namespace pathlab::detail {

// What the suite says about a table's first row and column.
struct MarginOptions {
  std::optional<bool> header;
  std::optional<bool> row_names;
};

// The titles, headings and row names around a grid in text.
struct GridMargins {
  std::size_t top = 0;  // the first row and column of the grid
  std::size_t left = 0;
  std::optional<std::size_t> gap_line;  // an empty row between a title and the grid
};

// Refuses a first row or column that may as well be cells as numbering.
GridMargins find_margins(const GridRows& rows, const std::filesystem::path& file,
                         const MarginOptions& options, const Legend& legend, bool holds_costs);

}  // namespace pathlab::detail
