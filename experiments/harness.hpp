#pragma once

#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/plugin/graph_searcher.hpp>
#include <pathlab/experiments/plugin/registry.hpp>
#include <pathlab/experiments/plugin/rules.hpp>

// What a program of your own includes, to add components to pathlab's and then be pathlab. For a
// new search, kit.hpp adds the parts to write it with.
namespace pathlab {

// The whole program, with the components in `registry`. Returns the exit status.
int main(int argc, char** argv, const Registry& registry = built_in_registry());

}  // namespace pathlab
