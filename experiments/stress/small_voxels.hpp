#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <pathlab/experiments/plugin/search_descriptors.hpp>
#include <pathlab/generators/source.hpp>

// What `stress` does on voxels: draw a map, shrink it, and write it down.
namespace pathlab::detail {

inline bool takes_voxels(const AlgorithmDescriptor& algorithm) {
  return algorithm.needs == Need::nothing || algorithm.needs == Need::stored_arcs_or_voxels;
}

// With queries between open voxels, which need not be connected.
Source random_small_voxels(std::uint64_t seed, std::size_t most_voxels);

// Drops queries, layers and obstacles for as long as `fails` stays true.
Source shrunk_voxels(Source source, const std::function<bool(const Source&)>& fails);

inline std::filesystem::path voxel_map_beside(std::filesystem::path suite) {
  return suite.replace_extension(".3dmap");
}
// Writes the map beside the suite, and returns the lines of the graph's entry.
std::string write_voxels_beside(const Source& source, const std::filesystem::path& suite);

}  // namespace pathlab::detail
