#include <pathlab/tests/experiments/report/reports.hpp>

// Bins, labels, units and totals, and figures for print.
namespace pathlab::testing {
namespace {

using Presenting = Reports;

TEST_F(Presenting, FollowsLabelsUnitsAndTheOrderOfWhere) {
  run(R"(
labels: {astar: {text: A*, latex: 'A$^*$'}, dijkstra: D&D}
tables: [{name: t, where: {algorithm: [astar, dijkstra]}, rows: algorithm, columns: metric,
          metric: time_ns, unit: ms, decimals: 2}])");
  const std::string bare = file("tables/t.tabular.tex");
  EXPECT_THAT(bare, HasSubstr("time (ms)"));
  EXPECT_THAT(bare, HasSubstr("0.30"));
  ASSERT_THAT(bare, HasSubstr("D\\&D"));
  EXPECT_LT(bare.find("A$^*$"), bare.find("D\\&D"));
  EXPECT_THAT(bare, Not(HasSubstr("\\begin{table")));
}

TEST_F(Presenting, LabelsTheWinnersAndTheSummary) {
  run("labels: {astar: A<*, dijkstra: D&D, grid: Rooms}");
  const std::string page = file("report.html");
  EXPECT_THAT(page, HasSubstr("<h3>Rooms</h3>"));
  EXPECT_THAT(page, HasSubstr("fewest expansions: <strong>A&lt;*</strong>"));
  EXPECT_THAT(page, HasSubstr("for D&amp;D</span>"));
  EXPECT_THAT(printed, HasSubstr("Rooms: "));
  EXPECT_THAT(printed, HasSubstr("\n A<* "));
  EXPECT_THAT(printed, Not(HasSubstr("astar")));
}

TEST_F(Presenting, BinsQueriesAlikeForAllAlgorithmsAndAddsThemUp) {
  run(R"(
bins: {effort: {of: expanded, algorithm: dijkstra, edges: [0, 240]}}
tables: [{name: t, rows: effort, columns: algorithm, statistic: sum, total: true}]
figures: [{type: difficulty, metric: expanded, statistic: sum}])");
  EXPECT_THAT(printed, HasSubstr("0–240 120 60\n ≥ 240 1,080 540\n total 1,200 600\n"));
  EXPECT_THAT(file("figures/difficulty-expanded-grid.dat"), HasSubstr("# astar\n1 60\n2 540\n"));
}

TEST_F(Presenting, RefusesWhatWouldMislead) {
  EXPECT_THAT(refusal("bins: {b: {of: expanded, quantiles: 2}}"), HasSubstr("say whose it is"));
  EXPECT_THAT(refusal("bins: {b: {of: optimal_cost, edges: [2, 1]}}"), HasSubstr("above the one"));
  EXPECT_THAT(refusal("tables: [{metric: expanded, unit: ms}]"), HasSubstr("nothing here is"));
  EXPECT_THAT(refusal("tables: [{labels: {astra: A*}}]"), HasSubstr("astar"));
  EXPECT_THAT(refusal("figures: [{type: cactus, size: 0}]"), HasSubstr("'size' is"));
}

TEST_F(Presenting, EndsACactusAtWhatWasSolved) {
  run("figures: [{type: cactus, metric: expanded, size: column}]", hits_limit());
  EXPECT_THAT(file("figures/cactus-expanded.dat"),
              HasSubstr("# astar (3/4)\n1 60\n2 120\n3 180\n\n"));
  EXPECT_THAT(file("figures/cactus-expanded.gp"), HasSubstr("pdfcairo size 3.15,"));
}

TEST_F(Presenting, KeepsCoveredPointsVisible) {
  run("figures: [rank]", [](auto&, auto&, RunRow& row) { row.expanded = 100; });
  EXPECT_THAT(file("figures/rank-expanded-grid.gp"), HasSubstr("ps 1.9 * size notitle"));
  EXPECT_THAT(file("figures/rank-time-grid.gp"), Not(HasSubstr("ps 1.9")));
}

TEST_F(Presenting, GivesANinthAlgorithmAColourOfItsOwn) {
  std::vector<ConfigurationRecord> algorithms;
  for (const char name : std::string("abcdefghi")) algorithms.push_back({.algorithm = {name}});
  suite.graphs = {example_graph("grid", 4, algorithms)};
  run("figures: [{type: rank, where: {algorithm: [a, i]}}]");
  EXPECT_THAT(file("figures/rank-expanded-grid.gp"), HasSubstr("#0072b2"));
  EXPECT_THAT(file("figures/rank-expanded-grid.gp"), HasSubstr("#d55e00"));
}

// The third algorithm is beaten by the first in both effort and cost.
TEST_F(Presenting, MarksTheFrontier) {
  suite.graphs = {example_graph(
      "grid", 4, {{.algorithm = "exact"}, {.algorithm = "quick"}, {.algorithm = "beaten"}})};
  run("figures: [quality, {type: tradeoff, metric: expanded, against: cost}]",
      [](auto&, auto& configuration, RunRow& row) {
        if (configuration.algorithm != "exact") row.status = Status::suboptimal, row.cost = 50;
        if (configuration.algorithm == "beaten") row.expanded = 400, row.cost = 30;
      });
  EXPECT_THAT(file("figures/quality-expanded-grid.dat"), HasSubstr("# frontier\n1 300\n2 150\n\n"));
  EXPECT_THAT(file("figures/tradeoff-expanded-grid.dat"),
              HasSubstr("# frontier\n2.5 300\n5 150\n\n"));
}

}  // namespace
}  // namespace pathlab::testing
