#include <pathlab/generators/formats/matrix_market.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

void pathlab::fuzzing::read(std::string_view input) {
  check(detail::read_matrix_market(saved("graph.mtx", input)));
}
