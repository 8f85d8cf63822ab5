#pragma once

#include <filesystem>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// The cell that a letter of a .map file stands for.
std::optional<Cell> cell_drawn_as(char letter);

// A .map file of the Moving AI Lab's benchmarks.
Source read_map(const std::filesystem::path& path, const GridRules& rules = {});

}  // namespace pathlab::detail
