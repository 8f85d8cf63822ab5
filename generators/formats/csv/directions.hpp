#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <pathlab/generators/formats/csv/table.hpp>
#include <pathlab/generators/formats/network_builder.hpp>

// What an edge list states about direction, as a whole or row by row.
namespace pathlab::detail {

// Whether the comments at the top say that the graph is directed, as SNAP's and KONECT's do.
// Refuses files whose comments show that they are no plain edge lists.
std::optional<bool> direction_in_comments(const std::filesystem::path& file);

// Turns rows into edges and arcs, by the first of these columns that the table has: reverse_cost
// (pgRouting), directed (GMNS), Type (Gephi), oneway (OpenStreetMap).
class RowDirections {
 public:
  // The table must be at its first row. With `overruled`, the suite has settled the direction.
  RowDirections(CsvTable& table, std::optional<std::size_t> weight_column, bool overruled);

  // False if the table has no such column.
  bool stated() const { return column_.has_value(); }
  // The table's current row.
  void add_row(NetworkBuilder& builder, NodeId from, NodeId to);
  // For a table whose Type did not look like a direction in the first row.
  void check_unread_type() const;
  // Which column was read, and which were not; each starts with "; ".
  std::string note() const;

 private:
  enum class Way { forward, backward, both };

  Way way_of_row() const;
  void add_priced_row(NetworkBuilder& builder, NodeId from, NodeId to);
  Decimal weight_of_row();
  [[noreturn]] void refuse(std::size_t column) const;

  CsvTable& table_;
  std::optional<std::size_t> weight_;
  bool overruled_;
  std::optional<std::size_t> column_;        // that states the direction
  std::string key_;                          // its heading_key
  std::optional<std::size_t> forward_cost_;  // the partner of a reverse cost
  std::optional<std::size_t> type_;
  std::optional<std::size_t> dir_flag_;
};

}  // namespace pathlab::detail
