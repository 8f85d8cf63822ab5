#include <pathlab/algorithms/heuristics/landmarks.hpp>
#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/experiments/harness.hpp>

using namespace pathlab;

// Every path to the goal ends with one of its arcs, so it costs at least the cheapest of them.
struct LastArc {
  const Instance* instance;
  NodeId goal = no_node;
  Cost cheapest = 0;

  void aim(NodeId new_goal, Side side) {
    goal = new_goal;
    cheapest = instance->costs().dearest;
    const auto lower = [&](NodeId, Cost cost) { cheapest = std::min(cheapest, cost); };
    instance->visit([&](const auto& graph) { graph.for_each_arc(opposite(side), goal, lower); });
  }
  Cost operator()(NodeId node) const { return node == goal ? 0 : cheapest; }
};

HeuristicPlan last_arc(const Instance& instance, Options&, const Registry&) {
  return {Guarantee::consistent, [&] { return LastArc{&instance}; }};
}

// A* with an index of its own: the distances to four landmarks, which all copies share.
AlgorithmPlan indexed(const Instance& instance, Options&, Guarantee) {
  const auto preprocess = [&](const kit::Resources&) {
    const auto index = instance.visit([](const auto& graph) { return Landmarks(graph, {4}); });
    const auto make = [&instance, index](const AnyHeuristic&) {
      return instance.visit([&]<class G>(const G& graph) {
        return make_searcher<AStar<G, Landmarks>>(graph, index);
      });
    };
    return kit::Preprocessed{make, index.table_bytes()};
  };
  return {.promise = Promise::optimal(), .preprocess = preprocess};
}

Source ring(const Options& options) {
  const auto count = static_cast<NodeId>(options.integer("nodes"));
  Network ring{.node_count = count};
  for (NodeId node = 0; node < count; ++node) ring.arcs.push_back({node, (node + 1) % count, 1});
  return {ring};
}

int main(int argc, char** argv) {
  Registry registry = built_in_registry();
  registry.heuristics.push_back({"last-arc", "the cheapest last arc", "consistent", {}, last_arc});
  registry.algorithms.push_back({"indexed", "A* with four landmarks", "optimal", {}, indexed});
  const Option nodes{"nodes", Option::integer, "how many", "100", 3, 1e8};
  registry.generators.push_back({"ring", "one cycle", {nodes}, ring});
  return pathlab::main(argc, argv, registry);
}
