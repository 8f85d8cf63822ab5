#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <pathlab/algorithms/voxels/voxel_map.hpp>
#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/source.hpp>

// Where maps of voxels and their queries come from. A Source holds such a map in `voxels`, and its
// nodes are those of the map's layout.
namespace pathlab::detail {

inline constexpr std::int64_t voxel_side_limit = 100'000;
inline constexpr std::size_t voxel_limit = 1'000'000'000;

// All open. Refuses a size that is empty or past the limits.
VoxelMap sized_voxels(const std::array<std::uint64_t, 3>& size, int moves,
                      const Location& where = {});
Source source_of_voxels(VoxelMap map);
// Each voxel is blocked by chance.
VoxelMap random_voxels(const std::array<std::uint64_t, 3>& size, int moves, double obstacles,
                       std::uint64_t seed);

// "x,y,z"
std::string voxel_name(const Voxel& voxel);
// Reads three numbers with commas or spaces between them. Refuses a voxel outside the map.
Voxel voxel_named(const VoxelMap& map, std::string_view name, const Location& where);

// Moving AI's .3dmap, which lists the blocked voxels.
VoxelMap read_voxel_map(const std::filesystem::path& file, int moves);
std::string voxel_map_text(const VoxelMap& map);

// The map that a .3dscen names, which is sought where the map of a .scen is.
std::filesystem::path find_voxel_map(const std::filesystem::path& scenario,
                                     const std::vector<std::filesystem::path>& folders);
// A .3dscen, or any table with the six coordinates of a query on each line.
std::vector<SourceQuery> read_voxel_queries(const std::filesystem::path& file, const VoxelMap& map);

// Pairs of different open voxels. If `connected`, the target can be reached from the source. With
// one seed, asking for more extends the list.
std::vector<SourceQuery> random_voxel_queries(const VoxelMap& map, std::size_t count,
                                              bool connected, std::uint64_t seed);
// How many voxels each connected part has.
std::vector<std::uint64_t> voxel_component_sizes(const VoxelMap& map);

}  // namespace pathlab::detail
