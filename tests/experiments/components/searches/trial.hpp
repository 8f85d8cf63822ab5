#pragma once

#include <pathlab/experiments/runner/contender.hpp>
#include <pathlab/experiments/suite/document.hpp>

namespace pathlab::testing {

inline const Registry& registry() {
  static const Registry built_in = built_in_registry();
  return built_in;
}

inline detail::AlgorithmEntry algorithm_entry(const std::string& yaml) {
  return detail::parse_algorithms(detail::parse_document(yaml, "test"), {&registry()}).front();
}

inline Source source_of(const std::string& graph_yaml) {
  return detail::load_source(
      detail::parse_suite("graphs: [" + graph_yaml + "]", "test", {&registry()}).graphs.front());
}

// A graph with its oracle, on which algorithm entries can be tried.
class Trial {
 public:
  explicit Trial(Source source)
      : instance(std::move(source)), referee(instance, detail::Oracle(instance.source())) {}

  // One row for each of the graph's queries. Throws an InputError if the entry does not apply.
  std::vector<detail::RunRow> run(const detail::AlgorithmEntry& entry) {
    const detail::Configuration configuration = configure(instance, entry, registry());
    const detail::BuiltHeuristic built{configuration.heuristic.build()};
    detail::Contender contender(instance, configuration, built);
    std::vector<detail::RunRow> rows;
    for (const SourceQuery& query : instance.source().queries) {
      rows.push_back(contender.count(query.ends, referee.oracle.solve(query.ends), referee));
      contender.time(query.ends, rows.back());
    }
    return rows;
  }
  std::vector<detail::RunRow> run(const std::string& yaml) { return run(algorithm_entry(yaml)); }

  Instance instance;
  detail::Referee referee;
};

}  // namespace pathlab::testing
