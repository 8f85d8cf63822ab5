#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <pathlab/generators/maps/map_builder.hpp>

// Maps in NumPy's arrays. The last two axes are a map's rows and columns, and a third before them
// makes a stack. A fourth is allowed if it is a single channel.
namespace pathlab::detail {

// How many maps the stack has; absent if the array is one map.
std::optional<std::size_t> stack_height(const std::filesystem::path& file, const std::string& name);

// `index` picks from a stack.
Source read_array_map(const std::filesystem::path& file, const std::string& name, std::size_t index,
                      const NumberMeaning& meaning, const GridRules& rules);

}  // namespace pathlab::detail
