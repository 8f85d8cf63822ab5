#pragma once

#include <string>
#include <vector>

#include <pathlab/experiments/report/data/metrics.hpp>

namespace pathlab::detail {

class SeriesList;

// Sorts queries into groups, in the same way for every algorithm: `rank`, `bucket`, or an entry of
// `bins`. A group goes by a number: the rank or bucket itself, a bin's lower edge, or a quantile's
// place from 1.
struct QueryKey {
  std::string name;
  const Metric* of;
  std::string algorithm_id;  // whose value it is, unless it is the query's own
  std::vector<double> edges;
  int quantiles = 0;
  std::string per;  // a key of graphs, each of whose values has its own quantiles

  bool is_binned() const { return quantiles != 0 || !edges.empty(); }
  // "7", "100–500", "≥ 500" or "Q2".
  std::string label(double group) const;
  // The groups of a binned key, in order.
  std::vector<double> groups() const;
  // The group that a suite names by its number or its label; throws an InputError.
  double parse_group(const Value& value) const;
};

// `rank`, `bucket` if the suite has scenarios, and the entries of `bins`, which may be null.
std::vector<QueryKey> parse_query_keys(const Value* bins, const SeriesList& series);

}  // namespace pathlab::detail
