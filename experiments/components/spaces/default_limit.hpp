#pragma once

#include <pathlab/algorithms/spaces/space.hpp>
#include <pathlab/experiments/plugin/options.hpp>

namespace pathlab::detail {

// What a search keeps: every state that it meets, as many as fit in a table, or only its path.
enum class Remembers { states, table, path };

// Sets the max_expansions of a search for which the suite sets no limit, so that a hopeless query
// ends within seconds. It depends on nothing of the machine.
void set_default_limit(const spaces::Space& space, Options& options, Remembers remembers);

}  // namespace pathlab::detail
