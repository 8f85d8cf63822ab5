#pragma once

#include <filesystem>
#include <vector>

namespace pathlab::detail {

// Joins the stores in `folders` into the one in `out`, and returns the folders that held none.
// Stores of different suites or builds, the one in `out` included, are refused before any change.
// With `supersede`, `out` may hold another suite, whose rows stay stored.
std::vector<std::filesystem::path> merge_stores(const std::vector<std::filesystem::path>& folders,
                                                const std::filesystem::path& out,
                                                bool supersede = false);

}  // namespace pathlab::detail
