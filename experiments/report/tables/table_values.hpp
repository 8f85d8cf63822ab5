#pragma once

#include <pathlab/experiments/report/tables/table_request.hpp>

namespace pathlab::detail {

// One number of a table, before rounding and layout.
struct TableValue {
  const TableCell* cell;
  std::size_t comparison;
  std::size_t measure;
  int rank = 0;
  double value = no_value;
  Interval interval{no_value, no_value};
  double p_value = no_value;  // corrected for all the table's tests
  std::size_t rows = 0;
  std::uint64_t left_out = 0;  // queries of the comparison, at any rank
  TimeOrigin origin;
};

struct TableValues {
  std::vector<TableValue> all;
  std::vector<std::string> notes;  // how they were made, and what was left out
};

TableValues table_values(const TableRequest& request, const Results& results);

}  // namespace pathlab::detail
