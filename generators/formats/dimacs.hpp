#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <pathlab/generators/queries/listed.hpp>
#include <pathlab/generators/source.hpp>

// The files of the 9th DIMACS Implementation Challenge.
namespace pathlab::detail {

// A .gr file, and a .co file unless `coordinates` is empty. Without `geometry`, the coordinates are
// what a comment says, or else geographic.
Source read_dimacs(const std::filesystem::path& graph,
                   const std::filesystem::path& coordinates = {},
                   std::optional<Geometry> geometry = {});

// A .p2p file.
std::vector<ListedQuery> read_dimacs_queries(const std::filesystem::path& path);

}  // namespace pathlab::detail
