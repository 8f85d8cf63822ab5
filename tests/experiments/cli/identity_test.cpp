#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// Which rows belong to which entry, and what the columns say of them.
namespace pathlab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Identity : public ::testing::Test {
 protected:
  Identity() {
    for (const char* name : {"a.map", "b.map"})
      scratch.write(name, "type octile\nheight 1\nwidth 4\nmap\n....\n");
    scratch.write("both.scen", "version 1\n0 a.map 4 1 0 0 3 0 3\n0 b.map 4 1 0 0 2 0 2\n");
  }

  std::string run(const std::string& suite) {
    scratch.write("s.yaml", "figures: false\n" + suite);
    const Ended ended = run_pathlab(scratch, {"run", "s.yaml"});
    EXPECT_EQ(ended.status, 0) << ended.err;
    rows = read_csv(scratch / "results/s/runs.csv");
    return ended.out;
  }

  Scratch scratch;
  std::vector<CsvRow> rows;
};

TEST_F(Identity, MapsWithTheSameBytesKeepTheirOwnQueries) {
  run("graphs: [{file: [a.map, b.map]}]\nqueries: {file: both.scen}\nalgorithms: astar");
  EXPECT_EQ(rows.at(0).at("cost"), "3");
  EXPECT_EQ(rows.at(1).at("cost"), "2");
}

TEST_F(Identity, NoColumnRecordsQueriesThatWereNotUsed) {
  run("graphs: [{file: both.scen}, {file: a.map}]\nqueries: {random: 2}\nalgorithms: astar");
  EXPECT_EQ(rows.front().at("graph.queries.random"), "");
  EXPECT_EQ(rows.back().at("graph.queries.random"), "2");
}

TEST_F(Identity, SeedsThatChangeNothingAreNotPassedOffAsReplicates) {
  const std::string queries = "\nqueries: {pairs: [[[0, 0], [2, 0]]]}";
  EXPECT_THAT(run("graphs: [{file: a.map, seed: [1, 2]}]" + queries),
              HasSubstr("repeats a-seed-1"));
  EXPECT_THAT(
      run("graphs: [{generator: road, nodes: 300, seed: [1, 2]}]\nqueries: {pairs: [[1, 2]]}"),
      Not(HasSubstr("repeats")));
}

TEST_F(Identity, EntriesThatShareTheirRowsSaySo) {
  EXPECT_THAT(run("graphs: [{file: a.map}]\nalgorithms: [astar, {name: twin, algorithm: astar}]"),
              HasSubstr("twin: has the effective options of astar"));
}

TEST_F(Identity, ComponentsMayBeTypedInCapitals) {
  run("graphs: [{generator: GRID, width: 8}]\nalgorithms: [{algorithm: AStar, heuristic: Octile}]");
  EXPECT_EQ(rows.at(0).at("graph.generator"), "grid");
  EXPECT_EQ(rows.at(0).at("algorithm_id"), "astar");
}

TEST_F(Identity, AReportOfPartOfTheRowsDoesNotPassForAWholeOne) {
  scratch.write("s.yaml", "graphs: [{file: a.map}]\nfigures: false");
  ASSERT_EQ(run_pathlab(scratch, {"run", "s.yaml", "--shard", "0/2", "--out", "o"}).status, 0);
  const Ended ended = run_pathlab(scratch, {"report", "o"});
  EXPECT_EQ(ended.status, 3);
  EXPECT_THAT(ended.err, HasSubstr("Missing shard: 1"));
}

}  // namespace
}  // namespace pathlab::testing
