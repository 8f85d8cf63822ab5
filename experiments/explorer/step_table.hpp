#pragma once

#include <pathlab/experiments/explorer/trace.hpp>
#include <pathlab/experiments/report/tables/table.hpp>

namespace pathlab::detail {

// The open and closed lists after each expansion, as a textbook gives them.
Table step_table(const Problem& problem, const Trace& trace);

}  // namespace pathlab::detail
