#include <csignal>

#include <pathlab/experiments/store/reader.hpp>
#include <pathlab/experiments/store/shard.hpp>
#include <pathlab/experiments/store/store.hpp>
#include <pathlab/tests/experiments/cli/long_run.hpp>

namespace pathlab::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;

class LongRun : public ::testing::Test {
 protected:
  using Words = std::vector<std::string>;

  static Words run_words(const Words& more = {}) {
    Words words{"run", "study.yaml"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  Ended run(const Words& more = {}) { return run_pathlab(scratch_, run_words(more)); }
  Ended run_to_the_end(const Words& more = {}) {
    Ended ended = run(more);
    EXPECT_EQ(ended.status, 0) << ended.err;
    return ended;
  }
  Ended run_with_limit(const std::string& limit, const std::string& more = "") {
    const std::string script = "ulimit " + limit + " && exec \"$0\" run study.yaml " + more;
    return Program(scratch_.folder(), {"-c", script, PATHLAB_PROGRAM}, "sh").wait();
  }
  void write_suite(const std::string& text) { scratch_.write("study.yaml", text); }

  // Of the rows that a report would show.
  std::map<std::int64_t, int> rows_by_sitting() const {
    std::map<std::int64_t, int> counts;
    const detail::StoreReader store(out_);
    for (const detail::GraphRecord& graph : store.suite().graphs) {
      for (const detail::ConfigurationRecord& configuration : graph.configurations)
        store.for_each_row(configuration, [&](const auto& row) { ++counts[row.sitting]; });
    }
    return counts;
  }
  std::uintmax_t stored_bytes() const {
    return exists(out_ / "results.sqlite") ? file_size(out_ / "results.sqlite") : 0;
  }

  Scratch scratch_;
  std::filesystem::path out_ = scratch_ / "results/study";
};

TEST_F(LongRun, GoesOnAfterEachKindOfSignal) {
  const std::string suite = two_graph_suite(4000);
  write_suite(suite);
  for (const int signal : {SIGKILL, SIGINT, SIGTERM}) {
    const std::uintmax_t enough = stored_bytes() + 150'000;
    Program program(scratch_.folder(), run_words());
    ASSERT_TRUE(eventually([&] { return stored_bytes() > enough; }));
    program.signal(signal);
    EXPECT_EQ(program.wait().status, 128 + signal);
  }
  run_to_the_end();
  EXPECT_GE(rows_by_sitting().size(), 3) << "rows from before the signals were kept";
  EXPECT_TRUE(rows_without_times(out_) == clean_rows(suite));
}

TEST_F(LongRun, GoesOnAfterAFullDisk) {
  const std::string suite = two_graph_suite(1000);
  write_suite(suite);
  const Ended full = run_with_limit("-f 300");
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("the disk may be full"));
  run_to_the_end();
  EXPECT_EQ(rows_by_sitting().size(), 2);
  EXPECT_TRUE(rows_without_times(out_) == clean_rows(suite));
}

TEST_F(LongRun, RepeatsNothingUnlessFresh) {
  write_suite(two_graph_suite(5));
  run_to_the_end();
  const std::string first = contents(out_ / "runs.csv");
  EXPECT_THAT(run_to_the_end().err, HasSubstr("every row is stored already"));
  EXPECT_EQ(contents(out_ / "runs.csv"), first);
  EXPECT_THAT(run_to_the_end({"--fresh"}).err, Not(HasSubstr("stored already")));
  EXPECT_EQ(detail::StoreReader(out_).sittings().size(), 1);
}

TEST_F(LongRun, RunsOnlyAnAddedAlgorithmAndRetimesOnRequest) {
  write_suite(two_graph_suite(5));
  EXPECT_THAT(run_to_the_end().out, Not(HasSubstr("--retime")));
  const std::string wider = two_graph_suite(5, "astar, dijkstra, bidirectional-astar");
  write_suite(wider);
  EXPECT_THAT(run_to_the_end().out, HasSubstr("--retime"));
  EXPECT_THAT(rows_by_sitting(), ElementsAre(Pair(1, 20), Pair(2, 10)));

  EXPECT_THAT(run_to_the_end({"--retime"}).out, Not(HasSubstr("--retime")));
  EXPECT_THAT(rows_by_sitting(), ElementsAre(Pair(3, 30)));
  EXPECT_EQ(rows_without_times(out_), clean_rows(wider));
}

TEST_F(LongRun, AChangedOptionRunsAgainAndTheOldRowsStay) {
  const auto weighted = [](const std::string& weight) {
    return two_graph_suite(5, "dijkstra, {algorithm: astar, weight: " + weight + "}");
  };
  write_suite(weighted("2"));
  run_to_the_end();
  write_suite(weighted("3"));
  run_to_the_end();
  EXPECT_THAT(rows_by_sitting(), ElementsAre(Pair(1, 10), Pair(2, 10)));
  EXPECT_EQ(rows_without_times(out_), clean_rows(weighted("3")));
  write_suite(weighted("2.0"));
  run_to_the_end();
  EXPECT_THAT(rows_by_sitting(), ElementsAre(Pair(1, 20)));
}

TEST_F(LongRun, AChangedDataFileRunsAgain) {
  write_suite(
      "figures: false\ngraphs: [{file: pair.gr}]\nqueries: {pairs: [[1, 2]]}\n"
      "algorithms: [dijkstra]\n");
  const auto stamp = last_write_time(scratch_.write("pair.gr", "p sp 2 1\na 1 2 5\n"));
  run_to_the_end();
  last_write_time(scratch_.write("pair.gr", "p sp 2 1\na 1 2 7\n"), stamp);
  run_to_the_end();
  EXPECT_EQ(read_csv(out_ / "runs.csv").at(0).at("cost"), "7");
}

TEST_F(LongRun, RefusesASecondWriterEvenIfFresh) {
  write_suite(two_graph_suite(5));
  run_to_the_end();
  const detail::Store first_writer(out_, false);
  const Ended second = run({"--fresh"});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another pathlab is writing"));
  EXPECT_THAT(rows_by_sitting(), ElementsAre(Pair(1, 20)));
}

TEST_F(LongRun, KeepsTheRestWhenAGraphIsTooLarge) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer needs more address space than the limit leaves";
#endif
  write_suite(R"(
figures: false
graphs:
  - {name: before, generator: road, nodes: 300}
  - {name: huge, generator: geometric, nodes: 20_000_000}
  - {name: after, generator: road, nodes: 400}
queries: {random: 5}
)");
  const Ended ended = run_with_limit("-v 300000");
  EXPECT_EQ(ended.status, 3);
  EXPECT_THAT(ended.err, HasSubstr("not enough memory for huge"));
  EXPECT_EQ(read_csv(out_ / "runs.csv").size(), 30);
}

TEST_F(LongRun, TwoJobsGiveTheSameRowsAndSaySo) {
  const std::string suite =
      two_graph_suite(200, "astar, nbs, {algorithm: astar, name: alt, heuristic: landmarks}");
  write_suite(suite);
  EXPECT_THAT(run_to_the_end({"--jobs", "2"}).out, HasSubstr("parallel"));
  EXPECT_TRUE(rows_without_times(out_) == clean_rows(suite));
}

TEST_F(LongRun, ShardsAreEvenAndMergeIntoTheWhole) {
  const std::string suite = two_graph_suite(10);
  write_suite(suite);
  const auto shard = [&](int index) { return out_ / ("shard-" + std::to_string(index) + "-of-3"); };
  const Words merge{"merge", shard(0), shard(1), shard(2), "--out", out_};
  run_to_the_end({"--shard", "0/3"});
  run_to_the_end({"--shard", "2/3"});
  const Ended early = run_pathlab(scratch_, merge);
  EXPECT_EQ(early.status, 3);
  EXPECT_THAT(early.err, HasSubstr("Missing shard: 1 "));

  run_to_the_end({"--shard", "1/3"});
  for (const int index : {0, 1, 2}) {
    std::map<std::string, int> algorithms_on;
    for (const CsvRow& row : read_csv(shard(index) / "runs.csv"))
      ++algorithms_on[row.at("graph") + row.at("query")];
    EXPECT_THAT(algorithms_on.size(), ::testing::AnyOf(6, 7));
    EXPECT_THAT(algorithms_on, ::testing::Each(Pair(::testing::_, 2)));
  }
  EXPECT_EQ(run_pathlab(scratch_, merge).status, 0);
  const std::string merged = contents(out_ / "runs.csv");
  EXPECT_EQ(run_pathlab(scratch_, merge).status, 0);
  EXPECT_EQ(contents(out_ / "runs.csv"), merged);
  EXPECT_EQ(rows_without_times(out_), clean_rows(suite));
}

TEST_F(LongRun, MergeNamesAShardThatWasCutShort) {
  write_suite(two_graph_suite(2000));
  EXPECT_EQ(run_with_limit("-f 300", "--shard 0/2").status, 3);
  run_to_the_end({"--shard", "1/2"});
  const Ended merged =
      run_pathlab(scratch_, {"merge", out_ / "shard-0-of-2", out_ / "shard-1-of-2", "--out", out_});
  EXPECT_THAT(merged.err, AllOf(HasSubstr("Missing shard: 0 "), Not(HasSubstr("no results"))));
}

TEST(Shards, ShareTheLongestOfRankedQueries) {
  constexpr std::uint64_t ranks = 16;
  for (detail::Shard shard{0, 8}; shard.index < shard.count; ++shard.index) {
    int longest = 0;
    for (std::uint64_t source = 0; source < 800; ++source)
      longest += shard.owns(source * ranks + ranks - 1) ? 1 : 0;
    EXPECT_NEAR(longest, 100, 40);
  }
}

TEST_F(LongRun, RefusesShardsThatDoNotExist) {
  write_suite(two_graph_suite(5));
  for (const std::string shard : {"3/3", "-1/3", "0/0", "3", "a/b", "1/2/3"})
    EXPECT_EQ(run({"--shard=" + shard}).status, 2) << shard;
  EXPECT_FALSE(exists(out_));
}

}  // namespace
}  // namespace pathlab::testing
