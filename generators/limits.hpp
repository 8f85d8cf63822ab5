#pragma once

#include <cstddef>

namespace pathlab::detail {

// The road network of the whole USA has 24 million nodes and 58 million arcs.
inline constexpr std::size_t node_limit = 200'000'000;
inline constexpr std::size_t arc_limit = 2'000'000'000;
inline constexpr std::size_t query_limit = 10'000'000;  // for one graph

}  // namespace pathlab::detail
