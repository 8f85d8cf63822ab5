#pragma once

#include <string>

#include <pathlab/experiments/suite/configuration.hpp>

namespace pathlab::detail {

// A digest of the code that a configuration runs. If its algorithm and heuristics are all built in,
// that is pathlab's. Otherwise it is the whole program's, since a user's component may call any of
// it.
std::string code_fingerprint(const Configuration& configuration, const Registry& registry);

}  // namespace pathlab::detail
