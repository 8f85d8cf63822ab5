#include <cmath>
#include <optional>

#include <fmt/format.h>

#include <pathlab/generators/maps/number_array.hpp>
#include <pathlab/generators/voxels/voxel_array.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {

Source read_voxel_array(const std::filesystem::path& file, const std::string& name,
                        const BlockedValues& blocked, int moves) {
  const NumberArray array = read_array(file, name);
  if (array.shape.size() != 3) {
    throw InputError({file}, fmt::format("this array's shape is {}; voxels need three axes, "
                                         "(z, y, x)",
                                         array.shape_text()));
  }
  VoxelMap map = sized_voxels({array.shape[2], array.shape[1], array.shape[0]}, moves, {file});
  std::size_t index = 0;
  bool has_walls = false;
  std::optional<double> open, other_open;
  map.for_each_row([&](NodeId node, NodeId end) {
    for (; node < end; ++node) {
      const double value = array[index++];
      if (value == open) continue;
      if (blocked.blocks(value)) {
        map.block(map.layout().position(node));
        has_walls = true;
      } else if (std::isfinite(value)) {
        (open ? other_open : open) = value;
      } else {
        throw InputError({file}, fmt::format("voxel {0} holds {1}; if it is a wall, list it, as in "
                                             "'blocked: [1, {1}]'",
                                             voxel_name(map.layout().position(node)), value));
      }
    }
  });
  Source source = source_of_voxels(std::move(map));
  if (!other_open) return source;
  const std::string values = fmt::format("values such as {:g} and {:g}", *open, *other_open);
  // As when 'blocked: 1' meets an array of 0 and 255.
  if (!has_walls && !blocked.values.empty()) {
    throw InputError({file}, fmt::format("no voxel holds what 'blocked' names: they hold {}; name "
                                         "the walls' value, or say 'blocked: []' if there are none",
                                         values));
  }
  source.notes.push_back(
      fmt::format("the open voxels hold {}, and all cost the same; see 'blocked'", values));
  return source;
}

}  // namespace pathlab::detail
