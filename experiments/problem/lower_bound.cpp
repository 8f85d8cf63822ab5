#include <pathlab/algorithms/search/must_expand.hpp>
#include <pathlab/algorithms/spaces/space_graph.hpp>
#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/problem/lower_bound.hpp>

namespace pathlab::detail {
namespace {

std::optional<std::int64_t> lower_bound_in(const SpaceInstance& space,
                                           const spaces::Heuristic& heuristic, Fraction weight,
                                           bool knows_eps, std::size_t most_bytes, Query query,
                                           Cost optimum) try {
  spaces::SpaceGraph<> graph(space.space());
  MustExpandBound bound(graph, spaces::GraphHeuristic(graph, heuristic), weight, knows_eps);
  graph.limit_memory(most_bytes, [&] { return bound.workspace_bytes(); });
  return bound(
      {graph.node_of(space.state_of(query.source)), graph.node_of(space.state_of(query.target))},
      optimum);
} catch (const std::length_error&) {
  return std::nullopt;
} catch (const std::bad_alloc&) {
  return std::nullopt;
}

std::optional<std::int64_t> lazy_lower_bound(const LazyProblem& problem,
                                             const AnyHeuristic& heuristic, Fraction weight,
                                             bool knows_eps, std::size_t most_bytes, Query query,
                                             Cost optimum) try {
  const std::unique_ptr<LazyNodes> nodes = problem.open(query, false);
  LazyGraph graph(*nodes, problem.traits().costs, problem.traits().directed);
  MustExpandBound bound(graph, nodes->tie(heuristic), weight, knows_eps);
  graph.limit_memory(most_bytes, [&] { return bound.workspace_bytes(); });
  return bound({nodes->search_node(query.source), nodes->search_node(query.target)}, optimum);
} catch (const std::length_error&) {
  return std::nullopt;
} catch (const std::overflow_error&) {
  return std::nullopt;
} catch (const std::bad_alloc&) {
  return std::nullopt;
}

}  // namespace

LowerBound lower_bound_on(const Instance& instance, const AnyHeuristic& heuristic, Fraction weight,
                          bool knows_eps, std::size_t most_bytes) {
  if (const LazyProblem* lazy = instance.lazy()) {
    return [=](Query query, Cost optimum) {
      return lazy_lower_bound(*lazy, heuristic, weight, knows_eps, most_bytes, query, optimum);
    };
  }
  if (const SpaceInstance* space = instance.space())
    return std::bind_front(lower_bound_in, std::cref(*space), on_states(heuristic), weight,
                           knows_eps, most_bytes);
  return instance.visit([&]<class G>(const G& graph) -> LowerBound {
    const auto bound =
        std::make_shared<MustExpandBound<G, AnyHeuristic>>(graph, heuristic, weight, knows_eps);
    return [bound](Query query, Cost optimum) { return (*bound)(query, optimum); };
  });
}

}  // namespace pathlab::detail
