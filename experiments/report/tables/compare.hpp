#pragma once

#include <filesystem>

#include <pathlab/experiments/report/tables/table.hpp>

namespace pathlab::detail {

// What changed from one folder's results to another's, query by query.
Table compare_results(const std::filesystem::path& before, const std::filesystem::path& after);

}  // namespace pathlab::detail
