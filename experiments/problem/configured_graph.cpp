#include <fmt/format.h>

#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/problem/state_space.hpp>

namespace pathlab::detail {

ConfiguredGraph::ConfiguredGraph(const GraphEntry& graph,
                                 const std::vector<AlgorithmEntry>& algorithms,
                                 const Registry& registry)
    : entry(graph), problem(blaming(graph, [&]() -> std::unique_ptr<const Problem> {
        if (graph.space != nullptr) return std::make_unique<StateSpace>(graph);
        return stored_problem(load_source(graph), graph.options.integer("seed"));
      })) {
  const auto* space = dynamic_cast<const StateSpace*>(problem.get());
  for (const AlgorithmEntry& algorithm : algorithms) {
    if (!runs_on(algorithm, graph)) continue;
    blaming(algorithm, [&] {
      try {
        configurations.push_back(space != nullptr ? space->configure(algorithm, registry)
                                                  : configure(instance(), algorithm, registry));
      } catch (const InputError& error) {
        throw error.with_context(fmt::format(" (on graph '{}')", graph.id));
      }
    });
  }
}

}  // namespace pathlab::detail
