#pragma once

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// An awkward graph of 1 to `most_nodes` nodes, for testing searches. The seed picks its kind: a
// grid, or a network with or without coordinates. Networks have whole weights, some past 32 bits,
// and may have one-way arcs, parallel arcs, loops and zero weights. There are a few queries, none
// on a blocked cell; some are unreachable, and the last starts at its target.
Source random_small_graph(std::uint64_t seed, std::size_t most_nodes);

}  // namespace pathlab::detail
