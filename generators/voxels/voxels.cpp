#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/text/words.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {

VoxelMap sized_voxels(const std::array<std::uint64_t, 3>& size, int moves, const Location& where) {
  if (std::ranges::min(size) == 0)
    throw InputError(where, "a map needs at least one voxel along each axis");
  if (std::ranges::max(size) > voxel_side_limit)
    throw InputError(where, past_limit(voxel_side_limit, "voxels along one axis"));
  if (size[0] * size[1] * size[2] > voxel_limit)
    throw InputError(where, past_limit(voxel_limit, "voxels"));
  Voxel sides{};
  std::ranges::copy(size, sides.begin());
  if (VoxelLayout(sides).node_count() > VoxelMap::most_nodes)
    throw InputError(where, past_limit(VoxelMap::most_nodes, "voxels with the border around them"));
  return VoxelMap(sides, moves);
}

Source source_of_voxels(VoxelMap map) {
  return {.voxels = std::make_shared<const VoxelMap>(std::move(map))};
}

VoxelMap random_voxels(const std::array<std::uint64_t, 3>& size, int moves, double obstacles,
                       std::uint64_t seed) {
  VoxelMap map = sized_voxels(size, moves);
  if (obstacles == 0) return map;
  Random random(seed);
  map.for_each_row([&](NodeId node, NodeId end) {
    for (; node < end; ++node) {
      if (random.chance(obstacles)) map.block(map.layout().position(node));
    }
  });
  return map;
}

std::string voxel_name(const Voxel& voxel) { return fmt::to_string(fmt::join(voxel, ",")); }

Voxel voxel_named(const VoxelMap& map, std::string_view name, const Location& where) {
  std::string spaced(name);
  std::ranges::replace_if(
      spaced,
      [](char letter) { return std::string_view(",;()[]").find(letter) != std::string_view::npos; },
      ' ');
  std::vector<std::string_view> words;
  split_words(spaced, words);
  Voxel voxel{-1, -1, -1};
  for (std::size_t axis = 0; words.size() == 3 && axis < 3; ++axis) {
    if (const auto number = parse_count(words[axis]))
      voxel[axis] = static_cast<std::int64_t>(std::min<std::uint64_t>(*number, voxel_side_limit));
  }
  if (map.layout().contains(voxel)) return voxel;
  const auto [width, height, depth] = map.size();
  throw InputError(where,
                   fmt::format("{} is not a voxel x,y,z of this map; they run from 0,0,0 to {}",
                               excerpt(name), voxel_name({width - 1, height - 1, depth - 1})));
}

}  // namespace pathlab::detail
