#pragma once

#include <pathlab/experiments/suite/instance.hpp>
#include <pathlab/experiments/suite/registry.hpp>
#include <pathlab/experiments/suite/searcher.hpp>

namespace pathlab {

// The whole program, with the components in `registry`. Returns the exit status.
int main(int argc, char** argv, const Registry& registry = built_in_registry());

}  // namespace pathlab
