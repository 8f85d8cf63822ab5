#include <sys/wait.h>

#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/tests/files.hpp>

namespace pathlab::testing {
namespace {

int fetch_data(const std::string& set, const std::filesystem::path& mirror,
               const Scratch& scratch) {
  const std::string command = "'" PATHLAB_SOURCE_DIR "/scripts/fetch-data.sh' " + set +
                              " --mirror '" + mirror.string() + "' --out '" +
                              (scratch / "my data").string() + "' >/dev/null 2>&1";
  const int status = std::system(command.c_str());
  return WEXITSTATUS(status);
}

TEST(FetchData, KeepsNoFileWithTheWrongChecksum) {
  const Scratch scratch;
  scratch.write("mirror/movingai/maps/dao/brc203d.map", "another version");
  EXPECT_EQ(fetch_data("holte", scratch / "mirror", scratch), 3);
  EXPECT_TRUE(is_empty(scratch / "my data/movingai/maps/dao"));
}

TEST(FetchData, DerivesThePapersScenarioAndKeepsWhatItHas) {
  SKIP_WITHOUT_DATA("papers/grid_instances.txt");
  const Scratch scratch;
  EXPECT_EQ(fetch_data("siag", data_folder(), scratch), 0);
  EXPECT_TRUE(contents(scratch / "my data/movingai/dao-3149.scen") ==
              contents(data_folder() / "movingai/dao-3149.scen"));
  EXPECT_EQ(fetch_data("holte", scratch / "no mirror", scratch), 0);
}

TEST(FetchData, BringsAllThatTheSpeedSuiteNames) {
  SKIP_WITHOUT_DATA("dimacs/NY-100.p2p");
  const Scratch scratch;
  ASSERT_EQ(fetch_data("speed", data_folder(), scratch), 0);
  const Registry registry = built_in_registry();
  const std::string text = contents(PATHLAB_SOURCE_DIR "/experiments/suites/speed.yaml");
  EXPECT_EQ(detail::parse_suite(text, "speed", {&registry, {scratch / "my data"}}).graphs.size(),
            5);
}

}  // namespace
}  // namespace pathlab::testing
