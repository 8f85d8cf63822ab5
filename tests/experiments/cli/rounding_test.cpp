#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/generators/random.hpp>
#include <pathlab/tests/program.hpp>

// Numbers with all the digits that a script prints.
namespace pathlab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

// Points on a line, each joined to the next three. All routes tie until the weights are rounded,
// and the straight line to the last point is exact.
class LineOfPoints : public ::testing::Test {
 protected:
  static constexpr std::size_t count = 40;

  void SetUp() override {
    detail::Random random(1);
    std::string edges = "source,target,weight\n";
    for (std::size_t node = 0; node < count; ++node) {
      places_.push_back((node == 0 ? 0 : places_.back()) + random.between(0.1, 1));
      for (std::size_t back = 1; back <= std::min<std::size_t>(3, node); ++back)
        edges += fmt::format("{},{},{}\n", node - back, node, places_[node] - places_[node - back]);
    }
    scratch_.write("edges.csv", edges);
  }

  // The estimate of the last node but one is too high by `excess`.
  Ended call(const std::string& command, const std::string& declared, double excess = 0) const {
    std::string table = "node,estimate\n";
    std::string pairs;
    for (std::size_t node = 0; node + 1 < count; ++node) {
      const double exact = places_.back() - places_[node];
      table += fmt::format("{},{}\n", node, node + 2 == count ? exact + excess : exact);
      pairs += fmt::format("[{}, {}], ", node, count - 1);
    }
    scratch_.write("table.csv", table);
    scratch_.write("s.yaml", fmt::format(R"(
figures: false
repetitions: 0
graphs: [{{file: edges.csv, queries: {{pairs: [{0}]}}}}]
algorithms:
  - {{algorithm: astar, heuristic: &table {{type: table, file: table.csv, declare: {1}}}}}
  - {{algorithm: astar, heuristic: {{type: max, of: [zero, *table]}}}}
)",
                                         pairs, declared));
    return run_pathlab(scratch_, {command, "s.yaml", "--out", "out"});
  }
  std::vector<CsvRow> audit_rows() const { return read_csv(scratch_ / "out/audit.csv"); }

  Scratch scratch_;
  std::vector<double> places_;
};

TEST_F(LineOfPoints, WhatRoundingExplainsIsNoViolation) {
  for (const char* declared : {"none", "admissible", "consistent"}) {
    const Ended audit = call("audit", declared);
    EXPECT_EQ(audit.status, 0) << audit.out << audit.err;
    EXPECT_THAT(audit.out, HasSubstr("each weight is off by at most 5e-13"));
    ASSERT_EQ(audit_rows().size(), 2U);
    for (const CsvRow& row : audit_rows()) {
      EXPECT_THAT(row, IsSupersetOf(CsvRow{{"inadmissible_nodes", "0"},
                                           {"inconsistent_arcs", "0"},
                                           {"admissible_weight", "1"},
                                           {"consistent_weight", "1"}}));
      EXPECT_GT(std::stoi(row.at("nodes_within_rounding")), 20);
      EXPECT_GT(std::stoi(row.at("arcs_within_rounding")), 20);
      EXPECT_GT(std::stod(row.at("excess_within_rounding")), 5e-13);
      EXPECT_LT(std::stod(row.at("excess_within_rounding")), count * 5e-13);
    }
  }
}

// The node is one arc from the target, so the allowance of longer paths must not hide it.
TEST_F(LineOfPoints, AnOverestimateJustAboveItIsCaught) {
  for (const char* declared : {"admissible", "consistent"}) {
    EXPECT_EQ(call("audit", declared, 1.1e-12).status, 1);
    for (const CsvRow& row : audit_rows()) {
      EXPECT_THAT(row, IsSupersetOf(CsvRow{{"inadmissible_nodes", "1"}, {"worst_node", "38"}}));
      EXPECT_NE(row.at("inconsistent_arcs"), "0");
    }
  }
}

TEST_F(LineOfPoints, ARunKeepsThePromiseOfWhatWasDeclared) {
  for (const char* declared : {"admissible", "consistent"}) {
    EXPECT_EQ(call("run", declared).status, 0) << declared;
    const std::vector<CsvRow> rows = read_csv(scratch_ / "out/runs.csv");
    EXPECT_EQ(rows.size(), 2 * (count - 1));
    for (const CsvRow& row : rows) ASSERT_EQ(row.at("status"), "optimal");
  }
}

TEST_F(LineOfPoints, AnExportedGraphStillKnowsItsRounding) {
  ASSERT_EQ(call("export", "none").status, 0);
  scratch_.write("again.yaml", fmt::format(R"(
graphs: [{{file: out/edges.gr, queries: {{pairs: [[1, {}]]}}}}]
algorithms: [{{algorithm: astar, heuristic: {{type: table, values: {{1: {}}}, declare: admissible}}}}]
)",
                                           count, places_.back() - places_.front()));
  EXPECT_EQ(run_pathlab(scratch_, {"audit", "again.yaml"}).status, 0);
}

TEST(PrintedNumbers, MeanTheShortOnes) {
  const Scratch scratch;
  scratch.write("s.yaml", R"(
figures: false
graphs:
  - edges: [[s, a, 0.30000000000000004], [a, t, 5.000000000000062], [s, t, 5.4]]
    queries: {pairs: [[s, t]]}
algorithms:
  - algorithm: astar
    weight: [1.1400000000000001, 1.1666666666666667]
    heuristic: {type: table, values: {s: 5.300000000000062, a: 5.000000000000062}, declare: consistent}
tables: [{name: one, where: {algorithm.weight: 1.1400000000000001}}]
)");
  const Ended run = run_pathlab(scratch, {"run", "s.yaml", "--out", "out"});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::vector<CsvRow> rows = read_csv(scratch / "out/runs.csv");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[0], IsSupersetOf(CsvRow{{"algorithm.weight", "1.14"}, {"optimal_cost", "5.3"}}));
  EXPECT_EQ(run_pathlab(scratch, {"audit", "s.yaml"}).status, 0);
  EXPECT_THAT(run_pathlab(scratch, {"run", "s.yaml", "--dry-run"}).out,
              HasSubstr("0.30000000000000004 as 0.3"));
}

}  // namespace
}  // namespace pathlab::testing
