#pragma once

#include <optional>
#include <span>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::detail {

// Rounded costs add up to a little more than an exact estimate, so no two f would tie, and a search
// would expand far more than the textbook's. This gives a unit in which all these costs are whole,
// to the precision of a double: `most`, a power of ten, or else one of at least a tenth of it.
// There is one for fractions such as a third, and as a rule for one irrational number beside them.
std::optional<Cost> exact_unit(std::span<const double> costs, Cost most);

}  // namespace pathlab::detail
