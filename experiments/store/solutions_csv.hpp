#pragma once

#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {

// A line for each solution of the suite's anytime searches. If it has no such search, removes what
// an earlier suite wrote there.
void write_solutions_csv(const StoreReader& store, const std::filesystem::path& file);

}  // namespace pathlab::detail
