#include <pathlab/generators/formats/attributed/gml.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

void pathlab::fuzzing::read(std::string_view input) {
  check(detail::read_gml(saved("graph.gml", input)));
}
