#pragma once

#include <filesystem>
#include <optional>

#include <pathlab/generators/formats/csv/layout.hpp>
#include <pathlab/generators/maps/map_builder.hpp>

namespace pathlab::detail {

// A grid as rows of letters or digits, such as ..#.. or 00100, or as a table with any separator.
// Titles, headings and row numbers are left out. `legend` adds to the usual letters.
Source read_text_grid(const std::filesystem::path& file, const TableOptions& table, Legend legend,
                      const NumberMeaning& meaning, const GridRules& rules,
                      std::optional<bool> row_names = {});

// A number as a table spells it, which may be infinite or NaN; also True and False.
std::optional<double> number_in_map(std::string_view text);

}  // namespace pathlab::detail
