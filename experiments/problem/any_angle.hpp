#pragma once

#include <memory>

#include <pathlab/experiments/problem/problem.hpp>

namespace pathlab::detail {

// For a map with `moves: any`. Its nodes are corners, numbered as generators/corner_margin.hpp
// says.
std::unique_ptr<const Problem> any_angle_problem(Source source, std::uint64_t seed);

}  // namespace pathlab::detail
