#pragma once

#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/tables/table.hpp>

namespace pathlab::detail {

// One entry of `tables`, checked against the suite.
struct TableRequest {
  struct Measure {
    const Metric* metric;
    Statistic statistic;
  };

  std::string name;
  std::string title;
  Selection where;
  std::vector<std::string> rows;     // keys of series, "rank" and "metric"
  std::vector<std::string> columns;  // "metric" is in one of the two
  std::vector<Measure> measures;
  std::vector<Comparison> comparisons;
  bool intervals = false;
  bool test = false;
  std::optional<int> decimals;

  bool uses(const std::string& key) const;
  bool has_baseline() const { return !comparisons.front().front().partners.empty(); }
};

// Without a section, the default tables.
std::vector<TableRequest> parse_tables(const Value* section, const SeriesList& series);

Table make_table(const TableRequest& request, const Results& results);

}  // namespace pathlab::detail
