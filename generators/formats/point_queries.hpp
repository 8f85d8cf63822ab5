#pragma once

#include <filesystem>

#include <pathlab/generators/formats/csv/layout.hpp>
#include <pathlab/generators/queries/listed.hpp>

// Tables of queries whose ends are points: source_x, source_y, target_x and target_y.
namespace pathlab::detail {

// False for a table that names its nodes too, unless `columns` asks for the points.
bool has_point_columns(const std::filesystem::path& file, const TableOptions& options);

std::vector<ListedQuery> read_point_queries(const std::filesystem::path& file,
                                            const TableOptions& options,
                                            std::vector<std::string>& notes);

}  // namespace pathlab::detail
