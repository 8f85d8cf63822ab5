// What belongs together is known from the suite, not guessed from names. These run the program.

#include <pathlab/tests/experiments/report/reports.hpp>
#include <pathlab/tests/program.hpp>

namespace pathlab::testing {
namespace {

std::string printed_by(const Scratch& scratch, const std::string& suite) {
  scratch.write("s.yaml", suite + "\nrepetitions: 0\nfigures: false");
  const Ended ended = run_pathlab(scratch, {"run", "s.yaml"});
  EXPECT_EQ(ended.status, 0) << ended.err;
  return squeezed(ended.out);
}

TEST(Families, AreNotMadeByASharedName) {
  const std::string printed = printed_by(Scratch(), R"(
algorithms: [dijkstra]
graphs:
  - {name: g, seed: [1, 2], edges: [[a, b, 1]]}
  - {name: g, seed: 3, edges: [[a, b, 1], [b, c, 1]]}
  - {name: h, generator: grid, width: 4, seed: 1, queries: {pairs: [[[0, 0], [1, 1]]]}}
  - {name: h, generator: grid, width: 4, seed: 2, queries: {pairs: [[[0, 0], [3, 3]]]}}
  - {name: i, generator: grid, width: [4, 5]}
  - {name: i-width-4, generator: grid, width: 6, seed: [1, 2]})");
  EXPECT_THAT(printed, HasSubstr("g variant=1: 2 graphs, together 4 nodes"));
  EXPECT_THAT(printed, HasSubstr("\ng-seed-3: 3 nodes"));
  EXPECT_THAT(printed, HasSubstr("\nh-seed-1: 16 nodes"));
  EXPECT_THAT(printed, HasSubstr("\ni-width-4: 2 graphs, together 72 nodes"));
}

TEST(Families, MayBeTypedAsSeveralEntries) {
  EXPECT_THAT(printed_by(Scratch(), R"(
algorithms: [dijkstra]
graphs: [{generator: grid, width: 4, seed: 1}, {generator: grid, width: 4, seed: 2}])"),
              HasSubstr("grid: 2 graphs"));
}

// An id shows only a file's stem, so the option cannot be read back from it.
TEST(Sweeps, PairABaselineByAnOptionThatItsIdDoesNotSpell) {
  const Scratch scratch;
  scratch.write("good.csv", "node,estimate\ns,2\na,1\nb,3\nt,0\n");
  scratch.write("poor.csv", "node,estimate\ns,0\na,0\nb,0\nt,0\n");
  printed_by(scratch, R"(
graphs: [{edges: [[s, a, 1], [a, t, 1], [s, b, 1]], queries: {pairs: [[s, t]]}}]
algorithms:
  - {name: first, algorithm: astar, heuristic: &tables {type: table, file: [good.csv, poor.csv]}}
  - {name: second, algorithm: astar, heuristic: *tables}
tables: [{name: t, rows: algorithm_id, baseline: first}])");
  EXPECT_THAT(contents(scratch / "results/s/tables/t.csv"),
              HasSubstr("\nsecond-poor,expanded,mean,first-poor,1,"));
}

}  // namespace
}  // namespace pathlab::testing
