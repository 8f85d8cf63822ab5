#pragma once

#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {

// For RunRow::path.
std::string encode_path(const std::vector<std::string>& names);

// A line for each line of runs.csv, if the suite keeps paths. If not, removes what an earlier suite
// wrote there.
void write_paths_csv(const StoreReader& store, const std::filesystem::path& file);

}  // namespace pathlab::detail
