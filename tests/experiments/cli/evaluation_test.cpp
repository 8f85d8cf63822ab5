#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// A paper's evaluation, from the suite to the page.
namespace pathlab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Evaluation : public ::testing::Test {
 protected:
  std::string succeed(const std::vector<std::string>& words) {
    const Ended ended = run_pathlab(scratch, words);
    EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
    return ended.out + ended.err;
  }

  std::string run(const std::string& suite, const std::string& flag = "--out=out") {
    scratch.write("s.yaml", suite);
    return succeed({"run", "s.yaml", flag});
  }

  // Seven domains of two maps, each with a query in bucket 0 and one in bucket 1.
  std::string scenario_graphs() {
    std::string graphs = "graphs:\n";
    for (const char domain : std::string("abcdefg")) {
      for (const char* map : {"one.map", "two.map"}) {
        const std::string file = fmt::format("{}/{}", domain, map);
        scratch.write(file, "type octile\nheight 1\nwidth 4\nmap\n....\n");
        scratch.write(file + ".scen",
                      fmt::format("version 1\n0 {0} 4 1 0 0 1 0 1\n1 {0} 4 1 0 0 3 0 3\n", map));
      }
      graphs += fmt::format("  - {{name: {0}, file: {0}/*.scen}}\n", domain);
    }
    return graphs;
  }

  Scratch scratch;
};

TEST_F(Evaluation, SaysBeforeTheRunWhenSignificanceIsOutOfReach) {
  const auto suite = [](const std::string& seeds) {
    return "graphs: [{generator: grid, width: 16, seed: [" + seeds +
           "]}]\nalgorithms: [dijkstra, astar, nba]\nfigures: false\n"
           "tables: [{baseline: dijkstra, test: true}]";
  };
  for (const char* flag : {"--dry-run", "--out=out"}) {
    EXPECT_THAT(run(suite("1, 2, 3, 4, 5, 6"), flag),
                HasSubstr("with 6 graphs and 2 tests, no p can be below 0.062. 7 graphs would do"));
    EXPECT_THAT(run(suite("1, 2, 3, 4, 5, 6, 7"), flag), Not(HasSubstr("out of reach")));
  }
}

TEST_F(Evaluation, SaysWhenABaselineMeetsOnlyItself) {
  const std::string suite =
      "graphs: [{generator: grid, width: 16}]\nfigures: false\n"
      "algorithms: [{algorithm: astar, ties: [high-g, low-g]}]\ntables: [{test: true, baseline: ";
  EXPECT_THAT(run(suite + "astar}]"), HasSubstr("as in baseline: {algorithm.ties: high-g}"));
  EXPECT_THAT(run(suite + "{algorithm.ties: high-g}}]"), HasSubstr("for 1 comparison"));
}

TEST_F(Evaluation, CountsEachChangedRowOnceAndResamplesQueriesOfFewGraphs) {
  const std::string graphs =
      "graphs: [{generator: grid, width: 32, obstacles: 0, seed: [1, 2], queries: {random: 5}}]\n"
      "figures: false\nalgorithms: [dijkstra, {algorithm: astar, weight: ";
  run(graphs + "1}]", "--out=before");
  run(graphs + "0}]", "--out=after");
  const std::string printed = succeed({"compare", "before", "after"});
  EXPECT_THAT(printed, HasSubstr("10 of 20"));
  EXPECT_THAT(printed, HasSubstr("they speak only of those very graphs"));
}

TEST_F(Evaluation, KeepsEveryDomainOfAScenarioGlob) {
  run(scenario_graphs() + R"(
algorithms: [dijkstra, astar]
tables: [{name: t, rows: [family, bucket], where: astar, metric: optimal_cost, statistic: sum}]
figures: [{type: scatter, name: all}, {type: difficulty, metric: expanded}])");
  const std::vector<CsvRow> cells = read_csv(scratch / "out/tables/t.csv");
  ASSERT_EQ(cells.size(), 7 * 2U);
  EXPECT_EQ(cells.back().at("family"), "g");
  EXPECT_EQ(cells.back().at("bucket"), "1");
  EXPECT_EQ(cells.back().at("value"), "6");
  EXPECT_THAT(contents(scratch / "out/figures/all.dat"), HasSubstr("# g\n"));
  EXPECT_THAT(contents(scratch / "out/figures/difficulty-expanded-g.dat"),
              HasSubstr("# x: bucket"));
}

TEST_F(Evaluation, IsRestyledWithoutItsGraphs) {
  const std::string suite = "graphs: [{file: g.csv}]\nalgorithms: [astar]\nfigures: false\n";
  scratch.write("g.csv", "source,target,weight\na,b,1\n");
  run(suite);
  remove(scratch / "g.csv");
  scratch.write("s.yaml", suite + "labels: {astar: Ours}\ntables: [{name: t}]");
  succeed({"report", "out", "--suite", "s.yaml"});
  EXPECT_THAT(contents(scratch / "out/tables/t.md"), HasSubstr("| Ours |"));
}

TEST_F(Evaluation, ShippedSuiteCompilesAsATwoColumnPaper) {
  if (Program(scratch.folder(), {"-c", "command -v pdflatex"}, "sh").wait().status != 0)
    GTEST_SKIP() << "needs pdflatex";
  succeed({"run", "evaluation", "--out", "out"});
  const Ended latex =
      Program(scratch / "out", {"-interaction=nonstopmode", "report.tex"}, "pdflatex").wait();
  EXPECT_EQ(latex.status, 0) << latex.out;
  EXPECT_THAT(latex.out, HasSubstr("cactus.pdf"));
  EXPECT_THAT(latex.out, Not(HasSubstr("Overfull")));
}

}  // namespace
}  // namespace pathlab::testing
