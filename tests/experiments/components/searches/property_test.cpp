#include <fmt/format.h>
#include <gtest/gtest.h>

#include <pathlab/experiments/plugin/needs.hpp>
#include <pathlab/generators/synthetic/small_graph.hpp>
#include <pathlab/tests/experiments/components/searches/trial.hpp>
#include <pathlab/tests/rounds.hpp>

// What holds for every registered heuristic, queue and count, on seeded graphs.
namespace pathlab::testing {
namespace {

using detail::random_small_graph;
using detail::RunRow;
using detail::Status;

TEST(EveryHeuristic, KeepsItsGuaranteeOnBothSides) {
  for (int seed = 0; seed < rounds(1000); ++seed) {
    Trial trial(random_small_graph(seed, 12));
    const Instance& instance = trial.instance;
    for (const std::string& yaml : heuristic_entries()) {
      const auto entry = algorithm_entry("{algorithm: astar, heuristic: " + yaml + "}");
      HeuristicPlan plan;
      try {
        plan = configure(instance, entry, registry()).heuristic;
      } catch (const InputError&) {
        continue;
      }
      AnyHeuristic heuristic = plan.build();
      for (const Side side : {forward, backward}) {
        const NodeId goal = instance.source().queries.front().ends.target;
        detail::Oracle from_goal(instance.source(), opposite(side));
        const std::vector<Cost>& truth = from_goal.distances_from(goal);
        heuristic.aim(instance.packed_node(goal), side);
        const auto h = [&](NodeId node) { return heuristic(instance.packed_node(node)); };
        for (NodeId node = 0; node < truth.size(); ++node) {
          ASSERT_GE(h(node), 0);
          ASSERT_LE(h(node), std::max(plan.largest, instance.costs().path_bound)) << yaml;
          ASSERT_TRUE(plan.guarantee == Guarantee::none || h(node) <= truth[node]) << yaml << seed;
        }
        if (plan.guarantee != Guarantee::consistent) continue;
        for (const Arc& arc : from_goal.arcs())
          ASSERT_LE(h(arc.to), arc.cost + h(arc.from)) << yaml << seed;
      }
    }
  }
}

struct ExpansionOrder final : Listener {
  std::vector<std::pair<Side, NodeId>> nodes;
  void expanded(Side side, NodeId node, Cost /*g*/, Bound /*bound*/) override {
    nodes.emplace_back(side, node);
  }
};

TEST(Queues, NeverChangeWhichNodesAreExpanded) {
  std::vector<Source> sources{
      source_of("{generator: grid, width: 40, height: 40, queries: {random: 3}}"),
      source_of("{generator: grid, width: 40, height: 40, moves: 4, queries: {random: 3}}"),
      source_of("{generator: road, nodes: 1500, queries: {random: 3}}")};
  for (std::uint64_t seed = 0; seed < 20; ++seed) sources.push_back(random_small_graph(seed, 50));
  for (const Source& source : sources) {
    Trial trial(source);
    const auto order = [&](const std::string& yaml) {
      ExpansionOrder listener;
      trial.run(algorithm_entry(yaml), &listener);
      return listener.nodes;
    };
    for (const char* algorithm :
         {"dijkstra", "astar", "astar, weight: 2", "astar, heuristic: noisy", "greedy",
          "greedy, reopen: true", "b, heuristic: noisy", "bidirectional-astar", "bhpa", "nba", "mm",
          "nbs"}) {
      for (const char* ties : {"high-g", "low-g", "lifo", "fifo"}) {
        const std::string entry =
            fmt::format("{{algorithm: {}, ties: {}, queue: ", algorithm, ties);
        ASSERT_EQ(order(entry + "heap}"), order(entry + "bucket}")) << entry;
      }
    }
  }
}

// Every node of the star has one key, on either side, so only the tie rule orders them.
TEST(TiesByName, OrderEqualKeysInEverySearchThatTakesThem) {
  const std::vector<std::string> sorted{"2", "10", "a", "B", "é", "f", "n2", "N010"};
  std::string edges;
  for (const int index : {3, 7, 0, 5, 1, 6, 2, 4})
    edges += fmt::format("[start, {0}, 1], [{0}, middle, 9], ", sorted[index]);
  Trial trial(
      source_of("{edges: [" + edges + "[middle, zz, 90]], queries: {pairs: [[start, zz]]}}"));
  int searches = 0;
  for (const AlgorithmDescriptor& algorithm : registry().algorithms) {
    if (std::ranges::count(algorithm.options, "ties", &Option::name) == 0 ||
        !detail::unmet(algorithm.needs, trial.instance).empty())
      continue;
    ExpansionOrder listener;
    trial.run(algorithm_entry("{ties: name, algorithm: " + algorithm.name + "}"), &listener);
    std::vector<std::string> order;
    for (const auto& [side, node] : listener.nodes) {
      const std::string name = trial.instance.name_of(node);
      if (side == forward && std::ranges::count(sorted, name) > 0) order.push_back(name);
    }
    // A search from both ends may finish before it has taken them all.
    ASSERT_FALSE(order.empty()) << algorithm.name;
    EXPECT_EQ(order, std::vector(sorted.begin(), sorted.begin() + std::ssize(order)))
        << algorithm.name;
    searches += order == sorted ? 1 : 0;
  }
  EXPECT_GE(searches, 6);
}

TEST(TiesByName, TakeCellsByColumnAndAreRefusedWhereTheyCannotHold) {
  Trial grid(
      source_of(R"({generator: painted, rows: [...........,...........,...........], moves: 4,
                           queries: {pairs: [["9,1", "0,0"]]}})"));
  ExpansionOrder listener;
  grid.run(algorithm_entry("{algorithm: dijkstra, ties: name, max_expansions: 5}"), &listener);
  std::string order;
  for (const auto& step : listener.nodes) order.append(grid.instance.name_of(step.second)) += ' ';
  EXPECT_EQ(order, "9,1 8,1 9,0 9,2 10,1 ");
  EXPECT_THROW(grid.run("{algorithm: astar, ties: name, queue: batched}"), InputError);
  Trial space(graph_entry("{space: tiles, width: 2, queries: {random: 1}}"));
  EXPECT_THROW(space.run("{algorithm: astar, ties: name}"), InputError);
}

// The tests above would mean little if these graphs could not trip a search.
TEST(SmallGraphs, CatchUnsoundSearches) {
  const auto failures = [](const std::string& yaml, Status status) {
    const auto entry = algorithm_entry(yaml);
    int count = 0;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
      count += static_cast<int>(std::ranges::count(Trial(random_small_graph(seed, 12)).run(entry),
                                                   status, &RunRow::status));
    }
    return count;
  };
  const std::string inconsistent = "heuristic: {type: noisy, base: perfect, error: 1}}";
  EXPECT_GT(failures("{algorithm: bidirectional-dijkstra, stop: first-meeting}", Status::wrong), 0);
  EXPECT_GT(failures("{algorithm: bidirectional-astar, " + inconsistent, Status::suboptimal), 0);
  EXPECT_GT(failures("{algorithm: nba, " + inconsistent, Status::suboptimal), 0);
  EXPECT_GT(failures("{algorithm: astar, reopen: false, " + inconsistent, Status::suboptimal), 0);
}

TEST(LowerBound, LiesBelowAdmissibleSearchesAndAboveHalfOfNbs) {
  for (int seed = 0; seed < rounds(500); ++seed) {
    Trial trial(random_small_graph(seed, 40));
    for (const std::string algorithm : {"astar", "bhpa", "mm", "nbs"}) {
      for (const RunRow& row : trial.run("{lower_bound: true, algorithm: " + algorithm + "}")) {
        if (row.status != Status::optimal) continue;
        ASSERT_LE(*row.lower_bound, *row.necessary) << algorithm << seed;
        ASSERT_TRUE(algorithm != "nbs" || *row.necessary <= 2 * *row.lower_bound) << seed;
      }
    }
  }
}

TEST(Martelli, GivesThePublishedCounts) {
  Trial trial(source_of("{generator: martelli, n: 10}"));
  const auto cost_and_expansions = [&](const std::string& yaml) {
    const RunRow row = trial.run(yaml).front();
    return std::pair(*row.cost / trial.instance.unit(), *row.expanded);
  };
  using Pair = std::pair<Cost, std::int64_t>;
  EXPECT_EQ(cost_and_expansions("astar"), Pair(529, 513));
  EXPECT_EQ(cost_and_expansions("b"), Pair(529, 11));
  EXPECT_EQ(cost_and_expansions("dijkstra"), Pair(529, 11));
  EXPECT_EQ(cost_and_expansions("{algorithm: astar, reopen: false}").first, 784);
}

TEST(Counts, AreWhatAHandTraceGives) {
  Trial trial(
      source_of("{directed: true, edges: [[s, a, 1], [a, b, 1], [s, b, 3], [b, t, 3]], queries: "
                "{pairs: [[s, t]]}}"));
  // s opens a and b; a improves b, which leaves a stale entry; b opens t; t ends the search.
  for (const char* algorithm : {"dijkstra", "boost-dijkstra"}) {
    const RunRow row = trial.run(algorithm).front();
    EXPECT_EQ(row.expanded, 4);
    EXPECT_EQ(row.necessary, 3);
    EXPECT_EQ(row.reexpanded, 0);
    EXPECT_EQ(row.generated, 4);
    EXPECT_EQ(row.peak_open, 2);
    EXPECT_EQ(row.path_edges, 3);
  }
  EXPECT_EQ(trial.run("dijkstra").front().memory_bytes, 4 * 12 + 2 * 24);
  EXPECT_EQ(trial.run("{algorithm: dijkstra, max_expansions: 3}").front().status, Status::limit);
  EXPECT_EQ(trial.run("{algorithm: astar, weight: 2}").front().necessary, std::nullopt);
}

}  // namespace
}  // namespace pathlab::testing
