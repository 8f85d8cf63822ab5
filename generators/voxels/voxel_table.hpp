#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {

// As read_voxel_queries. `header` says whether the first row of numbers heads the columns. Without
// it, a table whose first row or column may be a numbering is refused.
std::vector<SourceQuery> read_voxel_table(const std::filesystem::path& file, const VoxelMap& map,
                                          std::optional<bool> header);

}  // namespace pathlab::detail
