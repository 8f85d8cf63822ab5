#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// An author packs results, and a reviewer unpacks them elsewhere.
namespace pathlab::testing {
namespace {

using ::testing::HasSubstr;

class Bundle : public ::testing::Test {
 protected:
  void SetUp() override {
    setenv("USER", "quokka", 1);
    setenv("PATHLAB", PATHLAB_PROGRAM, 1);
    author.write("data/far.csv", "source,target,weight\na,b,1\nb,c,2\na,c,4\n");
    author.write("study/near.csv", "source,target,weight\nx,y,5\n");
    const auto outside = author.write("quokka/outside.csv", "source,target,weight\np,q,7\n");
    author.write(
        "study/s.yaml",
        "# by Quokka\ngraphs: [{file: far.csv}, {file: near.csv}, {file: " + outside.string() +
            "}, {generator: grid, width: 16}]\nqueries: {random: 3}\n"
            "algorithms: [dijkstra, {name: quokka-star, algorithm: astar}]\n"
            "figures: [profile]");
    const Ended ended = run_pathlab(
        author, {"run", author / "study/s.yaml", "--data", author / "data", "--out", "out"});
    ASSERT_EQ(ended.status, 0) << ended.err;
  }

  Ended pack(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"bundle", "out", "--data", "data", "--out", "bundle.tar.gz"});
    return run_pathlab(author, flags);
  }

  void send(const std::vector<std::string>& flags) {
    const Ended ended = pack(flags);
    ASSERT_EQ(ended.status, 0) << ended.err;
    copy(author / "bundle.tar.gz", reviewer.folder());
    for (const char* folder : {"data", "study", "quokka", "out"}) remove_all(author / folder);
    ASSERT_EQ(Program(reviewer.folder(), {"xf", "bundle.tar.gz"}, "tar").wait().status, 0);
  }

  Ended rerun() { return Program(reviewer.folder(), {"bundle/rerun.sh"}, "sh").wait(); }

  std::string everything_sent() {
    std::string bytes = Program(reviewer.folder(), {"tvf", "bundle.tar.gz"}, "tar").wait().out;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(reviewer / "bundle")) {
      if (entry.is_regular_file()) bytes += contents(entry.path());
    }
    return bytes;
  }

  Scratch author;
  Scratch reviewer;
};

TEST_F(Bundle, AnonymousLeavesNoTraceAndRerunsTheSame) {
  const std::size_t rows = read_csv(author / "out/runs.csv").size();
  ASSERT_NO_FATAL_FAILURE(send({"--anonymous"}));
  const std::string sent = everything_sent();
  EXPECT_NE(sent.find("host-1"), std::string::npos);
  for (const std::string& trace : {std::string("uokka"), author.folder().filename().string(),
                                   std::string(PATHLAB_SOURCE_DIR) + '/'})
    EXPECT_EQ(sent.find(trace), std::string::npos) << trace;
  const Ended ended = rerun();
  EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
  EXPECT_EQ(read_csv(reviewer / "bundle/rerun/runs.csv").size(), rows);
}

TEST_F(Bundle, FailsItsRerunIfACountDiffers) {
  ASSERT_NO_FATAL_FAILURE(send({}));
  EXPECT_NE(everything_sent().find("quokka-star"), std::string::npos);
  std::string suite = contents(reviewer / "bundle/suite/s.yaml");
  suite.replace(suite.rfind("astar"), 5, "dijkstra");
  reviewer.write("bundle/suite/s.yaml", suite);
  EXPECT_THAT(rerun().out, HasSubstr("suite/s.yaml: FAILED"));
  Program(reviewer / "bundle", {"-c", "sha256sum suite/s.yaml >suite.sha256"}, "sh").wait();
  const Ended ended = rerun();
  EXPECT_EQ(ended.status, 1) << ended.out << ended.err;
  EXPECT_TRUE(exists(reviewer / "bundle/rerun/runs.csv"));
}

TEST_F(Bundle, NamesTheDataThatItLeavesOut) {
  const std::string data = contents(author / "data/far.csv");
  ASSERT_NO_FATAL_FAILURE(send({"--data-from", "the archive"}));
  EXPECT_THAT(contents(reviewer / "bundle/README.md"), HasSubstr("the archive"));
  unsetenv("PATHLAB_DATA");
  EXPECT_NE(rerun().status, 0);
  reviewer.write("bundle/data/far.csv", data);
  EXPECT_EQ(rerun().status, 0);
}

TEST_F(Bundle, RefusesAnInputThatHasChangedOrNamesItsAuthor) {
  author.write("study/near.csv", "source,target,weight\nx,Quokka,5\n");
  EXPECT_THAT(pack({}).err, HasSubstr("not made from this file as it is now"));
  run_pathlab(author, {"run", "study/s.yaml", "--data", "data", "--out", "out"});
  const Ended ended = pack({"--anonymous"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, HasSubstr("near.csv:2: 'quokka' would give you away"));
  EXPECT_FALSE(exists(author / "bundle.tar.gz"));
}

}  // namespace
}  // namespace pathlab::testing
