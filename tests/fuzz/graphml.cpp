#include <pathlab/generators/formats/attributed/graphml.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

void pathlab::fuzzing::read(std::string_view input) {
  check(detail::read_graphml(saved("graph.graphml", input)));
}
