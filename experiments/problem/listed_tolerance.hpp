#pragma once

#include <pathlab/experiments/problem/problem.hpp>

namespace pathlab::detail {

// How far a listed length may be from the optimum: what its digits and our own arithmetic lose.
inline double listed_tolerance_of(const SourceQuery& query, const Problem& problem) {
  return query.listed_tolerance +
         static_cast<double>(problem.tolerance()) / static_cast<double>(problem.unit());
}

}  // namespace pathlab::detail
