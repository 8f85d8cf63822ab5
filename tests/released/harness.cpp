#include <fstream>

#include <pathlab/experiments/harness.hpp>
#include <pathlab/experiments/suite/graph_descriptors.hpp>
#include <pathlab/experiments/suite/instance.hpp>
#include <pathlab/experiments/suite/options.hpp>
#include <pathlab/experiments/suite/registry.hpp>
#include <pathlab/experiments/suite/search_descriptors.hpp>
#include <pathlab/experiments/suite/searcher.hpp>
#include <pathlab/experiments/suite/value.hpp>
#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/source.hpp>

#include "client.hpp"

using namespace pathlab;

namespace {

// These need every type behind `visit`, and behind a source's graph, to be a released one.
std::size_t size_of(const Grid& grid) { return grid.layout().stride(); }
template <class Weight>
std::size_t size_of(const FlatGraph<Weight>& graph) {
  return graph.arc_count();
}
std::size_t size_of(const Network& network) { return network.node_count; }
std::size_t size_of(const GridMap& map) { return map.cells.size(); }

void look_at(const Instance& instance) {
  const auto size = [](const auto& graph) { return size_of(graph); };
  check(instance.visit(size) > 0 && std::visit(size, instance.source().graph) > 0);
  check((instance.grid() != nullptr) == std::holds_alternative<GridMap>(instance.source().graph));
  check(instance.unit() > 0 && instance.costs().path_bound > 0);
  check(instance.directed() == instance.visit([](const auto& graph) { return graph.directed(); }));
  check(instance.points().empty() || instance.points().size() == instance.node_count());
  check(instance.source_node(instance.packed_node(1)) == 1 && instance.is_valid({0, 1}));
  check(!instance.name_of(instance.packed_query({0, 1}).target).empty());
}

// Halves another heuristic.
struct Half {
  AnyHeuristic whole;

  void aim(NodeId goal, Side side) { whole.aim(goal, side); }
  Cost operator()(NodeId node) const { return whole(node) / 2; }
};

HeuristicPlan plan_half(const Instance& instance, Options& options, const Registry& registry) {
  const HeuristicPlan whole = registry.plan_heuristic(instance, options, "of");
  return {whole.guarantee, [whole] { return Half{whole.build()}; }, whole.largest, whole.notes,
          [](NodeId, Side, NodeId) { return std::int64_t{0}; }};
}

// The least that make_searcher asks for.
template <Graph G>
struct OwnSearch {
  explicit OwnSearch(const G& graph) : search(graph, AnyHeuristic{}) {}
  Answer solve(Query query, auto&& observer) { return search.solve(query, observer); }

  AStar<G, AnyHeuristic> search;
};

// It overrides what the released class had, and no more.
struct OwnSearcher final : Searcher {
  explicit OwnSearcher(std::unique_ptr<Searcher> wrapped) : inner(std::move(wrapped)) {}
  void prepare(Query query) override { inner->prepare(query); }
  Answer solve(Query query) override { return inner->solve(query); }
  Answer solve(Query query, Recorder& recorder) override { return inner->solve(query, recorder); }
  std::optional<std::size_t> workspace_bytes() const override { return inner->workspace_bytes(); }
  RecordSizes record_sizes() const override { return inner->record_sizes(); }

  std::unique_ptr<Searcher> inner;
};

AlgorithmPlan plan_plain(const Instance& instance, Options&, Guarantee) {
  look_at(instance);
  const auto search = []<class G>(const G& graph) { return make_searcher<OwnSearch<G>>(graph); };
  return {Promise::optimal(), [&instance, search](const AnyHeuristic&) {
            return std::make_unique<OwnSearcher>(instance.visit(search));
          }};
}

AlgorithmPlan plan_backward(const Instance& instance, Options& options, Guarantee guarantee) {
  const Fraction weight = options.fraction("weight");
  if (options.number("weight") < 1) options.fail("weight", "too light");
  if (options.text("reopen") == "auto") options.set("reopen", "true");
  const SearchOptions search{.weight = weight, .reopen = options.flag("reopen")};
  const auto make = [&instance, search](const AnyHeuristic& heuristic) {
    return instance.visit([&]<class G>(const G& graph) {
      return make_searcher<AStar<G, AnyHeuristic>>(graph, heuristic, search, backward);
    });
  };
  const bool bounded = guarantee != Guarantee::none;
  return {bounded ? Promise{weight, ""} : Promise::nothing("no guarantee"), make, {backward}};
}

Source ring(std::int64_t nodes) {
  const auto count = static_cast<NodeId>(nodes);
  Network network{count, {}, false, 1, {}, Geometry::plane, {}, 1};
  for (NodeId node = 0; node < count; ++node) network.arcs.push_back({node, (node + 1) % count, 1});
  const SourceQuery query{{0, 2}, std::nullopt, 2.0, 0};
  return {network, {query}, {}, no_node, {}, {"a ring"}, "", {}};
}

Source read_ring(const Options& options) {
  std::int64_t nodes = 0;
  std::ifstream(options.file("file")) >> nodes;
  if (nodes < 4) throw InputError(Location{options.file("file").string(), 1, 1}, "too few nodes");
  return ring(nodes);
}

void use_the_small_parts(const Registry& registry) {
  Value map{Value::map, "", {}, "", Location{}, {}};
  map.set("type", Value::of("zero"));
  map.set("size", Value::of("3", {"file", 2, 1}));
  const Options options(map);
  check(options.has("size") && options.integer("size") == 3 && options.values().items.size() == 2);
  map.erase("size");
  check(map.find("size") == nullptr && options.value("size").where.prefix() == "file:2:1: ");
  try {
    options.value("size").fail("odd");
  } catch (const InputError& error) {
    check(error.located() && error.with_context("!").what() == std::string("file:2:1: odd!"));
  }
  const Instance instance(ring(5), 7);
  check(instance.seed() == 7 && Geometry::geographic != Geometry::plane);
  [[maybe_unused]] HeuristicPlan (Registry::*by_value)(const Instance&, Value&) const =
      &Registry::plan_heuristic;
  check(!registry.generators.empty() && !registry.formats.empty());
  [[maybe_unused]] const Value::Kind kinds[]{Value::empty, Value::scalar, Value::list, Value::map};
  [[maybe_unused]] const Option::Type types[]{Option::choice, Option::text, Option::file,
                                              Option::heuristics, Option::structure};
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a failed check ends the program
int main(int argc, char** argv) {
  Registry registry = built_in_registry();
  use_the_small_parts(registry);
  const Option nodes{"nodes", Option::integer, "how many", "", 4, 1e8, {}, true};
  const std::vector<Option> search{{"heuristic", Option::heuristic, "which", "auto"},
                                   {"weight", Option::number, "on the heuristic", "1"},
                                   {"reopen", Option::flag, "whether to", "auto", 0, 1, {"auto"}}};
  registry.generators.push_back(
      GeneratorDescriptor{"own-ring", "one cycle", {nodes}, [](const Options& options) {
                            return ring(options.integer("nodes"));
                          }});
  registry.formats.push_back(
      FormatDescriptor{"own-ring", "a cycle's length", {".ring"}, {}, read_ring, nullptr});
  registry.heuristics.push_back(HeuristicDescriptor{"own-half",
                                                    "half of another",
                                                    "the other's",
                                                    {{"of", Option::heuristic, "which", "auto"}},
                                                    plan_half});
  registry.algorithms.push_back(
      AlgorithmDescriptor{"own-plain", "Dijkstra", "optimal", {}, plan_plain});
  registry.algorithms.push_back({"own-backward", "A*, backward", "bounded", search, plan_backward});
  return pathlab::main(argc, argv, registry);
}
