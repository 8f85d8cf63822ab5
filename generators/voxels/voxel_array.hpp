#pragma once

#include <filesystem>
#include <string>

#include <pathlab/generators/maps/map_builder.hpp>

namespace pathlab::detail {

// Voxel (x, y, z) is array[z, y, x], as cell (x, y) of a map is array[y, x]. See read_array for
// `name`.
Source read_voxel_array(const std::filesystem::path& file, const std::string& name,
                        const BlockedValues& blocked, int moves);

}  // namespace pathlab::detail
