#include <gmock/gmock.h>

#include <pathlab/experiments/runner/suite_plan.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/tests/files.hpp>

namespace pathlab::detail {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

SuiteRecord surveyed(const std::string& text, const std::filesystem::path& folder = ".") {
  static const Registry registry = built_in_registry();
  const Suite suite = parse_suite(text, "s.yaml", {&registry, {folder}});
  return SuitePlan(suite, registry).record();
}

const std::string tiny = "graphs: [{edges: [[s, a, 1], [a, t, 2]], queries: {pairs: [[s, t]]}}]\n";

std::vector<std::string> algorithm_ids(const std::string& algorithms) {
  const SuiteRecord record = surveyed(tiny + "algorithms: " + algorithms);
  std::vector<std::string> ids;
  for (const auto& configuration : record.graphs[0].configurations)
    ids.push_back(configuration.algorithm_id);
  return ids;
}

TEST(SuiteText, BadInputNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {tiny + "algoritms: [astar]",
       "s.yaml:2:1: unknown key 'algoritms'; did you mean 'algorithms'?"},
      {tiny + "algorithms: [a-star]",
       "s.yaml:2:14: unknown algorithm 'a-star'; did you mean 'astar'?"},
      {tiny + "seed: 1\nseed: 2", "s.yaml:3:1: duplicate key 'seed'"},
      {tiny + "seed:\nname: x", "s.yaml:2:1: 'seed' has no value"},
      {tiny + "seed: [1, 2]", "s.yaml:2:1: this takes one value"},
      {tiny + "repetitions: 1.5", "must be a whole number from 0 to 1000, not '1.5'"},
      {tiny + "---\nname: x", "s.yaml:2:1: the suite seems to end before this line"},
      {"  name: x\n" + tiny, "s.yaml:2:1: the suite seems to end before this line"},
      {",", "s.yaml:1"},
      {"", "s.yaml:1: expected a map"},
      {"graphs: [", "not valid YAML"},
      {"graphs: &a [*a]", "an alias cannot contain itself"},
      {"graphs: [{generater: grid}]", "did you mean 'generator'?"},
      {"graphs: [{generator: grid, file: x.gr}]", "exactly one of"},
      {"graphs: [{file: absent.gr}]", "s.yaml:1:11: no file 'absent.gr'"},
      {"graphs: [{generator: road, nodes: 1e12}]", "'nodes' must be a whole number"},
      {"graphs: [{edges: [[s, t, -1]]}]", "from 0 up, not '-1'"},
      {"graphs: [{edges: [[s, t, .nan]]}]", ".nan"},
      {"graphs: [{edges: [[s, t, 1e18]]}]", "overflow"},
      {"graphs: [{edges: [[s, t, 1]], queries: {pairs: [[s, x]]}}]", "unknown node 'x'"},
      {tiny + "algorithms: [astar, astar]", "listed twice"},
      {tiny + "algorithms: [{algorithm: astar, weight: -1}]", "'weight' must be a number from 0"},
      {tiny + "algorithms: [{algorithm: astar, weight: 1.0000000000001}]", "could overflow"},
      {tiny + "algorithms: [{algorithm: astar, heuristic: euclidean}]", "needs coordinates"},
      {tiny + "algorithms: [{algorithm: astar, successors: canonical}]", "need a grid"},
      {tiny + "algorithms: [{algorithm: astar, queue: batched, weight: 2}]",
       "needs a consistent heuristic"},
      {tiny + "algorithms: [{algorithm: astar, graphs: [other]}, b]", "unknown graph 'other'"},
      {tiny + "algorithms: [{algorithm: astar, heuristic: {type: table, values: {z: 1}}}]",
       "unknown node 'z'"},
      {"graphs: [{edges: [[s, t, 1]], queries: {pairs: [[s, t], [t, s]]}}]\n"
       "algorithms: [{algorithm: astar, heuristic: {type: table, values: {s: 1}}}]",
       "one table serves one target"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT(testing::input_error([&] { surveyed(bad.first); }), HasSubstr(bad.second))
        << bad.first;
  }
}

TEST(SuiteText, RefusesRunawayAliasesAndSweeps) {
  std::string aliases = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    aliases += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
    for (int copy = 0; copy < 8; ++copy) aliases += "*a" + std::to_string(level - 1) + ", ";
    aliases += "x]\n";
  }
  EXPECT_THAT(testing::input_error([&] { surveyed(aliases); }),
              HasSubstr("more than 2000000 values"));

  std::string numbers = "[2";
  for (int number = 3; number < 40; ++number) numbers += ", " + std::to_string(number);
  numbers += "]";
  const std::string sweep = "graphs: [{generator: grid, width: " + numbers +
                            ", height: " + numbers + ", seed: " + numbers + "}]";
  EXPECT_THAT(testing::input_error([&] { surveyed(sweep); }),
              HasSubstr("more than 10000 configurations"));
}

TEST(SuiteText, TakesAnchorsMergesAndNumbersAsPeopleTypeThem) {
  const SuiteRecord record = surveyed(
      "graphs:\r\n"
      "  - &base {name: a, generator: geometric, nodes: 1e2, queries: {random: 1_0}}\r\n"
      "  - {<<: *base, name: b, nodes: 0_200}\r\n");
  EXPECT_EQ(record.graphs[0].nodes, 100U);
  EXPECT_EQ(record.graphs[1].nodes, 200U);
  EXPECT_EQ(record.graphs[1].query_count, 10U);
  EXPECT_EQ(record.graphs[1].columns.at("graph.nodes"), "200");
}

TEST(Sweeps, MultiplyAndAreNamedByWhatDiffers) {
  EXPECT_THAT(
      algorithm_ids("[dijkstra, {name: w, algorithm: astar, weight: [1.5, 2], reopen: [yes, no]}]"),
      ElementsAre("dijkstra", "w-reopen-true-weight-1.5", "w-reopen-false-weight-1.5",
                  "w-reopen-true-weight-2", "w-reopen-false-weight-2"));
  EXPECT_THAT(algorithm_ids(
                  "[{name: alt, algorithm: astar, heuristic: {type: landmarks, count: [4, 16]}}]"),
              ElementsAre("alt-count-4", "alt-count-16"));
  const auto awkward = algorithm_ids(
      "[{name: a/b, algorithm: b}, {name: a_b, algorithm: b}, {name: .., algorithm: b}]");
  EXPECT_THAT(awkward, ElementsAre(::testing::StartsWith("a_b-"), "a_b", "_."));
}

TEST(Sweeps, TakeGlobsEvenInAFolderWithBrackets) {
  const testing::Scratch scratch;
  scratch.write("[x]/b.gr", "p sp 2 1\na 1 2 5\n");
  scratch.write("[x]/a.gr", "p sp 2 1\na 1 2 7\n");
  const SuiteRecord record = surveyed("graphs: [{file: '*.gr'}]", scratch / "[x]");
  ASSERT_EQ(record.graphs.size(), 2U);
  EXPECT_EQ(record.graphs[0].graph_id, "a");
  EXPECT_EQ(record.graphs[1].columns.at("graph.file"), "b.gr");
}

TEST(Keys, FollowContentAndNotNamesOrPositions) {
  const auto key = [](const std::string& algorithms, std::size_t index) {
    return surveyed(tiny + "algorithms: " + algorithms).graphs[0].configurations[index].key;
  };
  const std::string plain = key("[astar]", 0);
  EXPECT_EQ(key("[b, {name: x, algorithm: astar, weight: 1.0, reopen: no, graphs: graph}]", 1),
            plain);
  EXPECT_NE(key("[{algorithm: astar, ties: lifo}]", 0), plain);
  EXPECT_NE(key("[astar]\nrepetitions: 5", 0), plain);
}

TEST(AutomaticHeuristic, NamesTheArcThatHoldsItsScaleDown) {
  const SuiteRecord record = surveyed(
      "graphs: [{edges: [[a, b, 10], [b, c, 10], [c, d, 0]], nodes: {a: [0, 0], b: [1, 0], c: [2, "
      "0], d: [3, 0]}}]\n"
      "algorithms: [astar]");
  const ConfigurationRecord& astar = record.graphs[0].configurations[0];
  EXPECT_EQ(astar.columns.at("algorithm.heuristic"), "euclidean");
  EXPECT_EQ(astar.columns.at("algorithm.heuristic.scale"), "0");
  EXPECT_THAT(astar.notes,
              ElementsAre(::testing::ContainsRegex("arc [cd] -> [cd] .cost 0. holds it down")));
}

TEST(Costs, ArePrintedExactlyWhereTheDecimalEnds) {
  EXPECT_EQ(format_cost(300'000, 1'000'000), "0.3");
  EXPECT_EQ(format_cost(6'000'000'001, 1), "6000000001");
  EXPECT_EQ(format_cost(3, 2), "1.5");
  EXPECT_EQ(format_cost(1, 3), "0.33333333333333333");
}

}  // namespace
}  // namespace pathlab::detail
