#pragma once

#include <pathlab/experiments/verify/status.hpp>

// What each status means to a report.
namespace pathlab::detail {

// The answer was checked against an independent optimum.
inline bool is_verified(Status status) {
  return status == Status::optimal || status == Status::suboptimal || status == Status::unreachable;
}

// The row counts in tables and figures.
inline bool is_answer(Status status) { return is_verified(status) || status == Status::unproven; }

// The query was put to the algorithm, and no usable answer came back.
inline bool is_unsolved(Status status) { return status == Status::limit || is_fault(status); }

// From a value of the metric `status`.
inline Status as_status(double value) { return static_cast<Status>(static_cast<int>(value)); }

}  // namespace pathlab::detail
