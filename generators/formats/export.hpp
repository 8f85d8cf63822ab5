#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Writes `stem` + .map, which holds the cells alone.
void write_map(const GridMap& map, const std::filesystem::path& stem);

// Writes `stem` + .gr, .p2p and, if there are coordinates, .co; for a grid also .map and .scen.
// Reading them gives the same costs exactly. Returns notes on what a format could not hold.
std::vector<std::string> export_source(const Source& source,
                                       const std::vector<SourceQuery>& queries,
                                       const std::filesystem::path& stem);

}  // namespace pathlab::detail
