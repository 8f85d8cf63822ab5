#pragma once

#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/figures/styles.hpp>

namespace pathlab::detail {

// For each algorithm, the share of queries on which it is within each factor of the best. As Dolan
// and Moré define it, a query that an algorithm did not solve counts against it, even if no other
// solved it either: so each curve ends at the share that its algorithm solved.
Plot performance_profile(const Results& results, const Comparison& cells, const Sampling& sampling,
                         const Styles& styles);

}  // namespace pathlab::detail
