#pragma once

#include <functional>

#include <pathlab/experiments/report/data/results.hpp>
#include <pathlab/experiments/report/data/selection.hpp>
#include <pathlab/experiments/report/statistics/statistics.hpp>

// This folder goes from rows to numbers, in the same way for tables, figures and expectations.
// Series are split into cells, each cell's values on the queries that all have in common make a
// sample, and statistics.hpp reduces a sample to a number, an interval or a p-value.
namespace pathlab::detail {

// The series behind one number: those that share a value under each of some keys.
struct TableCell {
  Columns labels;
  std::vector<const Series*> series;
  std::vector<const Series*> partners;  // if any: for each series, its baseline on the same graph

  std::string title(const std::string& key = "algorithm_id") const {
    return series.front()->title(key);
  }
};

// Cells on the same graphs, which differ in their algorithm.
using Comparison = std::vector<TableCell>;

// In the suite's order; empty if the selection takes nothing.
std::vector<Comparison> split(const SeriesList& series, const Selection& selection,
                              const std::vector<std::string>& keys);
// The same, where a selection that takes nothing is an InputError at `entry`.
std::vector<Comparison> split_or_fail(const SeriesList& series, const Selection& selection,
                                      const std::vector<std::string>& keys, const Value& entry);

// The one series on the same graph that `baseline` takes. Of several, it is the one that shares
// this series' values of the options swept among them. Throws an InputError at `entry`.
const Series* partner_of(const Series& one, const Selection& baseline, const SeriesList& series,
                         const Value& entry);

// The series' values, with NaN for the rows whose status is not selected.
class UsableValues {
 public:
  UsableValues(const Results& results, const Series& series, const Metric& measure,
               const Selection& rows)
      : values_(results.column(series, measure)),
        statuses_(results.column(series, metric("status"))),
        rows_(&rows) {}

  std::size_t size() const { return values_.size(); }
  double operator[](std::size_t query) const {
    return rows_->takes_status(statuses_[query]) ? values_[query] : no_value;
  }

 private:
  Column values_;
  Column statuses_;
  const Selection* rows_;
};

struct Sampling {
  const Metric* measure;
  Selection rows;                           // for its conditions on rank and status
  bool by_rank = false;                     // a sample for each Dijkstra rank
  const Metric* partner_measure = nullptr;  // if it differs
};

// What a comparison's numbers leave out, which whoever shows them must say.
struct Caveats {
  std::uint64_t queries = 0;
  std::uint64_t left_out = 0;           // since some cell has no value for them
  std::uint64_t unranked = 0;           // not among `queries`, in a sampling by rank
  std::set<std::string> without_value;  // the titles of cells that have none at all

  void operator+=(const Caveats& other);
};

// Visits each cell's values on the queries for which all cells have one. A cell with no value at
// all is passed over, so that it does not empty the others.
Caveats for_each_sample(
    const Results& results, const Comparison& cells, const Sampling& sampling,
    const std::function<void(const TableCell&, int rank, const Sample&)>& visit);

struct CellNumbers {
  std::vector<double> values;  // NaN for a cell that has none
  std::vector<TimeOrigin> origins;
  Caveats caveats;
};

// One number for each cell.
CellNumbers reduce_cells(const Results& results, const Comparison& cells, const Sampling& sampling,
                         Statistic statistic);

inline constexpr const char* parallel_load_note = "Times were taken under parallel load.";

}  // namespace pathlab::detail
