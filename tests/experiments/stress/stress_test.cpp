#include <set>

#include <pathlab/experiments/stress/counterexample_suite.hpp>
#include <pathlab/experiments/stress/shrink.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/generators/arcs.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/synthetic/small_graph.hpp>
#include <pathlab/tests/files.hpp>

namespace pathlab::detail {
namespace {

TEST(SmallGraphs, CoverTheAwkwardCases) {
  std::set<std::string> seen;
  const auto note = [&](bool present, const char* name) {
    if (present) seen.insert(name);
  };
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Source source = random_small_graph(seed, 9);
    ASSERT_LE(node_count(source), 9U);
    Oracle oracle(source);
    for (const SourceQuery& query : source.queries) {
      ASSERT_TRUE(is_open(source, query.ends.source) && is_open(source, query.ends.target));
      note(!oracle.solve(query.ends), "unreachable");
    }
    const auto* network = std::get_if<Network>(&source.graph);
    note(network == nullptr, "grid");
    if (const auto* map = std::get_if<GridMap>(&source.graph)) {
      note(map->directed(), "entered");
      note(map->dropped_bits > 0, "rounded");
      note(map->corner_cutting == CornerCutting::single, "single");
      note(map->corner_cutting == CornerCutting::always, "always");
      continue;
    }
    seen.insert(network->directed ? "directed" : "undirected");
    seen.insert(network->points.empty() ? "no points" : "points");
    std::set<std::pair<NodeId, NodeId>> joined;
    for (const auto& [from, to, cost] : network->arcs) {
      note(from == to, "loop");
      note(cost == 0, "zero");
      note(cost >> 32 != 0, "wide");
      note(!joined.emplace(from, to).second, "parallel");
    }
  }
  EXPECT_EQ(seen, (std::set<std::string>{"directed", "grid", "loop", "no points", "parallel",
                                         "points", "undirected", "unreachable", "wide", "zero",
                                         "entered", "rounded", "single", "always"}));
}

TEST(Shrinking, LeavesOnlyWhatTheFailureNeeds) {
  const auto has_dear_path = [](const Source& source) {
    Oracle oracle(source);
    return std::ranges::any_of(source.queries, [&](const SourceQuery& query) {
      return oracle.solve(query.ends).value_or(0) >= 7;
    });
  };
  int shrunken = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Source source = random_small_graph(seed, 12);
    if (!has_dear_path(source)) continue;
    const Source least = shrunk(source, has_dear_path);
    const auto& network = std::get<Network>(least.graph);
    EXPECT_EQ(network.node_count, 2U) << seed;
    ASSERT_EQ(network.arcs.size(), 1U) << seed;
    EXPECT_EQ(network.arcs[0].cost, 7) << seed;
    EXPECT_EQ(least.queries.size(), 1U) << seed;
    ++shrunken;
  }
  EXPECT_GT(shrunken, 20);
}

// Random heuristics show any change of seed or numbering, and Manhattan fails only on grids.
TEST(Counterexamples, HappenAgainFromTheWrittenSuite) {
  const Registry registry = built_in_registry();
  std::set<std::size_t> kinds;
  for (const char* entry : {"{algorithm: astar, heuristic: {type: noisy, direction: up, error: 9}}",
                            "{algorithm: greedy, heuristic: {type: landmarks, lookup: random}}",
                            "{algorithm: astar, weight: 3, heuristic: manhattan}"}) {
    const auto algorithms = parse_algorithms(parse_document(entry, "entry"), {&registry});
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
      const auto found = stress(algorithms, registry, {.seed = seed, .suboptimal = true}).found;
      ASSERT_TRUE(found) << entry;
      const auto problem = drawn_problem(found->source, found->seed);
      const auto fault = first_fault(
          *problem, configure(problem->instance(), algorithms[0], registry), Status::suboptimal);
      const testing::Scratch scratch;
      write_counterexample(*found, scratch / "a: b.c.yaml");
      ASSERT_TRUE(fault);
      EXPECT_EQ(replay_counterexample(scratch / "a: b.c.yaml", Status::suboptimal, registry),
                fault);
      kinds.insert(found->source.graph.index());
    }
  }
  EXPECT_EQ(kinds.size(), 2U);
}

TEST(Counterexamples, KeepTheCostsAndRulesOfTheirGrids) {
  const Registry registry = built_in_registry();
  const auto algorithms = parse_algorithms(parse_document("astar", "entry"), {&registry});
  const testing::Scratch scratch;
  const auto arcs_of = [](const Source& source) {
    return std::pair{Oracle(source).arcs(), std::get<GridMap>(source.graph).unit()};
  };
  const auto is_one_sided = [](const Source& source) {
    return std::holds_alternative<GridMap>(source.graph) && is_directed(source);
  };
  int shrunken = 0;
  for (std::uint64_t seed = 2; seed < 300; seed += 3) {
    Source source = random_small_graph(seed, 12);
    if (is_one_sided(source) && seed % 2 == 0) {
      source = shrunk(source, is_one_sided);
      // The ends of a query, and a cell of another cost.
      EXPECT_LE(std::ranges::count(std::get<GridMap>(source.graph).cells, Cell::land), 3) << seed;
      EXPECT_EQ(std::get<GridMap>(source.graph).corner_cutting, CornerCutting::never) << seed;
      ++shrunken;
    }
    const auto file = scratch / (std::to_string(seed) + ".yaml");
    write_counterexample({&algorithms.front(), Status::wrong, source, 1}, file);
    const Suite suite = parse_suite(read_suite_text(file), file, {&registry, {scratch.folder()}});
    EXPECT_EQ(arcs_of(load_source(suite.graphs.front())), arcs_of(source)) << read_suite_text(file);
  }
  EXPECT_GT(shrunken, 2);
}

TEST(Counterexamples, ShowThatFocalSearchNeedsReopening) {
  const Registry registry = built_in_registry();
  const auto algorithms = parse_algorithms(
      parse_document("{algorithm: focal, weight: 1.5, reopen: [true, false], guide: {type: noisy, "
                     "base: perfect, direction: up, error: 100}}",
                     "entry"),
      {&registry});
  const auto found =
      stress(algorithms, registry, {.most_nodes = 40, .suboptimal = true, .bound = {3, 2}}).found;
  ASSERT_TRUE(found);
  EXPECT_EQ(found->algorithm->id, "focal-reopen-false");
}

}  // namespace
}  // namespace pathlab::detail
