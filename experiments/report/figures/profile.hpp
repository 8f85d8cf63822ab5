#pragma once

#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/statistics/cells.hpp>

namespace pathlab::detail {

struct Profile {
  // For each cell: the percentage of queries within each factor of the best algorithm's value.
  std::vector<std::vector<Plot::Mark>> steps;
  double largest_factor = 1;
  std::size_t graphs = 0;
  std::size_t graphs_left_out = 0;  // since not every algorithm ran on them
};

// As Dolan and Moré define it: a query that an algorithm did not finish counts against it.
Profile performance_profile(const Results& results, const Comparison& cells,
                            const Sampling& sampling);

}  // namespace pathlab::detail
