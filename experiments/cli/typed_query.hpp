#pragma once

#include <optional>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/generators/queries/listed.hpp>

namespace pathlab::detail {

// The query of --from or --from-near, and --to or --to-near, with its ends as a suite writes them.
struct TypedQuery {
  Value source;
  Value target;
};

// Absent if no end is given.
std::optional<TypedQuery> typed_query(const Arguments& arguments);
// The same query as it is read, for its points. Empty if no end is given.
ListedQuery typed_points(const Arguments& arguments);

// The same for a state space, which has a goal of its own: without --to, the target is empty.
std::optional<ListedQuery> typed_states(const Arguments& arguments);

}  // namespace pathlab::detail
