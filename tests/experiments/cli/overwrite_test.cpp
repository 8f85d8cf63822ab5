#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// No command writes over an input.
namespace pathlab::testing {
namespace {

class Inputs : public ::testing::Test {
 protected:
  void write_graph(const std::string& file) const {
    scratch_.write(file, "source,target,weight\na,b,1\nb,c,2\n");
    scratch_.write("s.yaml",
                   "figures: false\nalgorithms: [astar]\ntables: [{name: roads}]\n"
                   "graphs: [{name: g, format: csv, file: " +
                       file + "}]\n");
  }

  // With an empty PATH, so that `submit` never reaches a real cluster.
  void expect_kept(const std::string& input, std::vector<std::string> words) const {
    SCOPED_TRACE(::testing::PrintToString(words));
    const std::string before = contents(scratch_ / input);
    words.insert(words.begin(), {"PATH=/nonexistent", PATHLAB_PROGRAM});
    const Ended ended = Program(scratch_.folder(), std::move(words), "env").wait();
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.err, ::testing::HasSubstr("would destroy the input"));
    EXPECT_TRUE(contents(scratch_ / input) == before) << input << " has changed";
  }

  Scratch scratch_;
};

TEST_F(Inputs, ExportWritesNothingIfOneFileIsAnInput) {
  scratch_.write("roads.gr", "c my notes\np sp 2 2\na 1 2 5\na 2 1 5\n");
  scratch_.write("s.yaml", "graphs: [{generator: grid, width: 4}, {file: roads.gr}]\n");
  expect_kept("roads.gr", {"export", "s.yaml", "--out", "."});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_.folder()), {}), 2);
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(run_pathlab(scratch_, {"export", "s.yaml", "--out", "out"}).status, 0);
}

TEST_F(Inputs, AMapThatOnlyAScenarioNamesIsOne) {
  scratch_.write("m.map", "type octile\nheight 1\nwidth 3\nmap\n..T\n");
  scratch_.write("q.scen", "version 1\n0\tm.map\t3\t1\t0\t0\t1\t0\t1\n");
  scratch_.write("s.yaml", "graphs: [{name: m, file: q.scen}]\n");
  expect_kept("m.map", {"export", "s.yaml", "--out", "."});
  expect_kept("m.map", {"bench", "s.yaml", "--benchmark_out=m.map"});
}

TEST_F(Inputs, LinksAreSeenThrough) {
  write_graph("roads.csv");
  for (const char* folder : {"soft", "hard", "draft"}) create_directory(scratch_ / folder);
  create_symlink(scratch_ / "roads.csv", scratch_ / "soft/g.gr");
  create_hard_link(scratch_ / "s.yaml", scratch_ / "hard/g.p2p");
  create_hard_link(scratch_ / "roads.csv", scratch_ / "draft/audit.csv.part");
  expect_kept("roads.csv", {"export", "s.yaml", "--out", "soft"});
  expect_kept("s.yaml", {"export", "s.yaml", "--out", "hard"});
  expect_kept("roads.csv", {"audit", "s.yaml", "--out", "draft"});
}

TEST_F(Inputs, AResultsFolderIsRefusedBeforeAnySearch) {
  write_graph("runs.csv");
  expect_kept("runs.csv", {"run", "s.yaml", "--out", "."});
  expect_kept("runs.csv", {"submit", "s.yaml", "--out", "."});
  write_graph("audit.csv");
  expect_kept("audit.csv", {"audit", "s.yaml", "--out", "."});
  expect_kept("audit.csv", {"run", "s.yaml", "--out", ".", "--fresh"});
  EXPECT_FALSE(exists(scratch_ / "results.sqlite"));
}

TEST_F(Inputs, StoredResultsRememberTheirs) {
  for (const char* file : {"runs.csv", "tables/roads.csv"}) {
    write_graph(file);
    ASSERT_EQ(run_pathlab(scratch_, {"run", "s.yaml", "--out", "out"}).status, 0);
    expect_kept(file, {"report", "out", "--out", "."});
    expect_kept(file, {"merge", "out", "--out", "."});
  }
}

TEST_F(Inputs, AnEarlierReportsTableIsNotTidiedAwayOnceItIsOne) {
  write_graph("roads.csv");
  ASSERT_EQ(run_pathlab(scratch_, {"run", "s.yaml", "--out", "."}).status, 0);
  write_graph("tables/roads.csv");
  expect_kept("tables/roads.csv", {"run", "s.yaml", "--out", "."});
}

TEST_F(Inputs, AStoreThatIsOnlyReadIsOne) {
  write_graph("roads.csv");
  ASSERT_EQ(run_pathlab(scratch_, {"run", "s.yaml", "--out", "out"}).status, 0);
  create_directory(scratch_ / "copy");
  create_hard_link(scratch_ / "out/results.sqlite", scratch_ / "copy/results.sqlite");
  expect_kept("out/results.sqlite", {"merge", "out", "--out", "copy"});
  EXPECT_EQ(run_pathlab(scratch_, {"merge", "out", "--out", "./out"}).status, 0);
}

TEST_F(Inputs, AFileThatAFlagNamesIsChecked) {
  write_graph("roads.csv");
  expect_kept("roads.csv",
              {"solve", "roads.csv", "--from", "a", "--to", "c", "--trace", "./roads.csv"});
  expect_kept("s.yaml", {"solve", "s.yaml", "--trace", "s.yaml"});
  expect_kept("s.yaml", {"bench", "s.yaml", "--benchmark_out=s.yaml"});
}

}  // namespace
}  // namespace pathlab::testing
