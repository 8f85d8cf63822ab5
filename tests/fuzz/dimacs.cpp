#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/tests/fuzz/harness.hpp>

void pathlab::fuzzing::read(std::string_view input) {
  const auto arcs = saved("graph.gr", take_first_file(input));
  const std::string_view points = take_first_file(input);
  Source source = detail::read_dimacs(arcs, points.empty() ? "" : saved("graph.co", points));
  check(source);
  source.queries = resolve_queries(source, detail::read_dimacs_queries(saved("graph.p2p", input)));
  check(source);
}
