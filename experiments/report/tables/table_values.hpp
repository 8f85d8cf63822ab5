#pragma once

#include <pathlab/experiments/report/tables/table_request.hpp>

namespace pathlab::detail {

// One number of a table, before rounding and layout.
struct TableValue {
  const TableCell* cell;
  std::size_t comparison;
  std::size_t measure;
  QueryGroup group{};  // under the keys of the request's sampling
  Coverage coverage;
  double value = no_value;
  Interval interval{no_value, no_value};
  double p_value = no_value;  // corrected for all the table's tests
  std::size_t rows = 0;
  std::uint64_t left_out = 0;  // queries of the comparison, in this group
  TimeOrigin origin;
};

struct TableValues {
  std::vector<TableValue> all;
  std::vector<std::string> notes;  // how they were made, and what was left out
};

TableValues table_values(const TableRequest& request, const Results& results);

// The notes that follow from the request alone: its baseline, its total, and what its cells pool.
std::vector<std::string> notes_on_cells(const TableRequest& request);
// What the groups of a binned key are, and for quantiles where they part. Empty for other keys.
std::string note_on_bins(const QueryKey& key, const Results& results,
                         const Presentation& presentation);

}  // namespace pathlab::detail
