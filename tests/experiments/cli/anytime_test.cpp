#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// An anytime search's solutions, from the suite to solutions.csv.
namespace pathlab::testing {
namespace {

class Solutions : public ::testing::Test {
 protected:
  void run(const std::string& suite, std::vector<std::string> words = {"--out", "out"}) {
    scratch.write("s.yaml", "figures: false\nrepetitions: 1\n" + suite);
    words.insert(words.begin(), {"run", "s.yaml"});
    const Ended ended = run_pathlab(scratch, words);
    EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
  }

  std::vector<CsvRow> untimed(const std::string& folder) {
    std::vector<CsvRow> rows = read_csv(scratch / folder / "solutions.csv");
    for (CsvRow& row : rows) EXPECT_NE(row.extract("time_ns").mapped(), "");
    return rows;
  }

  // Every row is stopped, and has the cost, bound and path of its last solution.
  void expect_best_is_kept() {
    std::map<std::string, CsvRow> last;
    for (const CsvRow& row : untimed("out")) last[row.at("algorithm_id") + row.at("query")] = row;
    const std::vector<CsvRow> runs = read_csv(scratch / "out/runs.csv");
    ASSERT_EQ(last.size(), runs.size());
    for (const CsvRow& row : runs) {
      const CsvRow& solution = last.at(row.at("algorithm_id") + row.at("query"));
      EXPECT_EQ(row.at("status"), "limit");
      EXPECT_EQ(row.at("cost"), solution.at("cost"));
      EXPECT_EQ(row.at("bound"), solution.at("bound"));
      EXPECT_GT(std::stod(row.at("bound")), 1);
      EXPECT_EQ(row.at("time_ns"), "");
    }
    for (const CsvRow& row : read_csv(scratch / "out/paths.csv")) EXPECT_NE(row.at("path"), "[]");
  }

  Scratch scratch;
};

TEST_F(Solutions, SurviveResumingAndMerging) {
  const std::string graphs = "graphs: [{generator: road, nodes: 400, queries: {random: 8}}]\n";
  const std::string suite = graphs + "algorithms: [astar, ara-star, anytime-astar]";
  run(suite, {"--out", "whole"});
  const std::vector<CsvRow> whole = untimed("whole");
  EXPECT_GT(whole.size(), 2 * 8U);
  EXPECT_EQ(whole.front().at("solution"), "0");

  run(graphs + "algorithms: [ara-star]");
  const std::string first_time = read_csv(scratch / "out/solutions.csv").front().at("time_ns");
  run(suite);
  EXPECT_EQ(untimed("out"), whole);
  EXPECT_EQ(read_csv(scratch / "out/solutions.csv").front().at("time_ns"), first_time);

  run(suite, {"--shard", "0/2", "--out", "a"});
  run(suite, {"--shard", "1/2", "--out", "b"});
  EXPECT_EQ(run_pathlab(scratch, {"merge", "a", "b", "--out", "merged"}).status, 0);
  EXPECT_EQ(untimed("merged"), whole);

  run(graphs + "algorithms: [astar]");
  EXPECT_FALSE(exists(scratch / "out/solutions.csv"));
}

TEST_F(Solutions, AreKeptAtALimitOnExpansions) {
  run("paths: true\n"
      "graphs: [{generator: road, nodes: 3000, queries: {pairs: [[1, 3000]]}}]\n"
      "algorithms: [{algorithm: [ara-star, anytime-astar], weight: 5, max_expansions: 1000}]");
  expect_best_is_kept();
}

TEST_F(Solutions, AreKeptWhenASpaceOutgrowsItsMemory) {
  run("paths: true\n"
      "graphs: [{space: tiles, width: 4, queries: {pairs: [['14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 "
      "3',"
      " '0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15']]}}]\n"
      "algorithms: [{algorithm: [ara-star, anytime-astar], weight: 5, max_memory: 3MB}]");
  expect_best_is_kept();
}

}  // namespace
}  // namespace pathlab::testing
