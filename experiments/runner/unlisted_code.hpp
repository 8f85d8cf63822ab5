#pragma once

#include <string>
#include <vector>

#include <pathlab/experiments/runner/run_suite.hpp>
#include <pathlab/experiments/store/store.hpp>

namespace pathlab::detail {

// Nothing tells us whether a user's code without `depends` has changed. So this sets its stored
// rows aside before a run, which then finds them missing. The exception is a run that was cut
// short: its rows stay if a few of their queries, asked again, give the same costs and counts.
// If that code is the graph's own, the rows that `--only` leaves out go too, since the optima that
// they were judged by are replaced.
//
// Returns the keys of those configurations, which it has marked as unfinished.
std::vector<std::string> set_aside_rows_of_unlisted_code(Store& store, SuitePlan& plan,
                                                         const RunSettings& settings);

}  // namespace pathlab::detail
