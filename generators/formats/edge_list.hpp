#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <pathlab/generators/formats/csv/layout.hpp>
#include <pathlab/generators/queries/listed.hpp>
#include <pathlab/generators/source.hpp>

// Graphs and queries in CSV files, and in lists with spaces between the columns.
namespace pathlab::detail {

struct EdgeListFiles {
  std::filesystem::path edges;       // roles: source, target, weight
  std::filesystem::path nodes;       // may be empty; roles: node, x, y, z
  std::optional<bool> directed;      // by default as the file states, or else false
  std::optional<Geometry> geometry;  // by default geographic if x is headed as a longitude
  TableOptions options;              // `header` and `separator` are for the edges alone
};

Source read_edge_list(const EdgeListFiles& files);

// Roles: source, target. Adds a note to `notes`.
std::vector<ListedQuery> read_query_table(const std::filesystem::path& file,
                                          const TableOptions& options,
                                          std::vector<std::string>& notes);

}  // namespace pathlab::detail
