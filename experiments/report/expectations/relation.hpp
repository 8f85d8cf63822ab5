#pragma once

#include <pathlab/experiments/report/expectations/expectations.hpp>

namespace pathlab::detail {

// One relation of a claim, such as `at_most: 1.5`.
struct ClaimedRelation {
  Relation relation;
  Tolerance tolerance;
  std::optional<Statistic> statistic;  // without one, every row is judged
  Sampling sampling;
  double factor = 1;  // the number itself, where there is nothing else to compare with
  std::vector<TableCell> cells;
  // For a comparison with other queries, where there are no partners: one cell for each of ours.
  std::vector<TableCell> other_cells;
  Sampling other_sampling;
};

Judgement judge_relation(const ClaimedRelation& claim, const Results& results);

// "astar on grid".
std::string cell_name(const TableCell& cell);

}  // namespace pathlab::detail
