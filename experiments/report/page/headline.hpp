#pragma once

#include <pathlab/experiments/report/data/results.hpp>

namespace pathlab::detail {

// Whether the answers were right, then whatever else a reader must know before trusting the
// numbers.
std::vector<std::string> headline(const Results& results);

// For a run that lacks rows: which shards or graphs, or what to do.
std::string what_is_missing(const Results& results);

}  // namespace pathlab::detail
