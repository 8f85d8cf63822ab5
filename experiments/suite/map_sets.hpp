#pragma once

#include <pathlab/experiments/suite/validate.hpp>

// A folder or a glob of maps is one family of graphs.
namespace pathlab::detail {

// Whether files of this format are grids, which come in sets.
bool is_map_format(std::string_view format);

// The maps that lie directly in the folder that `typed` names, as a list. Anything but a folder is
// returned as it is. `format` is the entry's, or null.
Value maps_in_folder(const Value& typed, const Value* format, const Surroundings& surroundings);

// What the files of a folder or glob have in common: "mazes" for mazes/*.png, and "test" for
// mazes/test_*.png.
std::string name_of_set(const std::string& typed, bool is_folder);

}  // namespace pathlab::detail
