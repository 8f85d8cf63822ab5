#include <pathlab/generators/formats/attributed/node_link.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

void pathlab::fuzzing::read(std::string_view input) {
  check(detail::read_node_link(saved("graph.json", input)));
}
