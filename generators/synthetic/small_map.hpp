#pragma once

#include <cstdint>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// A random map with `moves: any`, and a few queries between its open cells.
Source random_small_map(std::uint64_t seed, std::size_t most_cells, bool squeeze);

}  // namespace pathlab::detail
