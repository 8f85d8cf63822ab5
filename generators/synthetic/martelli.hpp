#pragma once

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Path costs grow as 2^n, and must stay well under cost_limit.
inline constexpr int martelli_limit = 44;

// The graph of Martelli (1977) on nodes 0 to n, with its query and its admissible but inconsistent
// heuristic. A* with reopening makes 2^(n-1) + 1 expansions on it.
Source generate_martelli(int n);

}  // namespace pathlab::detail
