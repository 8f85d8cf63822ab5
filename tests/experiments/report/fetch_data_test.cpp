#include <fmt/format.h>

#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/tests/program.hpp>

namespace pathlab::testing {
namespace {

int fetch_data(const std::string& set, const std::filesystem::path& mirror,
               const Scratch& scratch) {
  return Program(scratch.folder(), {set, "--mirror", mirror, "--out", scratch / "my data"},
                 PATHLAB_SOURCE_DIR "/scripts/fetch-data.sh")
      .wait()
      .status;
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

// The script as users call it, with a `curl` that serves small files in the public layout.
TEST(FetchData, DerivesItsFilesFromThePublicOnes) {
  const Scratch scratch;
  const std::string row = "3\tmaps/dao/a.map\t9\t9\t1\t2\t3\t4\t2.8\n";
  const std::string scenario = "version 1\n0\tmaps/dao/a.map\t9\t9\t1\t2\t1\t3\t1\n" + row;
  const std::string list = "dao/a.map:  (1, 2)-(3, 4)\n";
  std::string pairs;
  std::string queries =
      "c 100 query pairs for the New York graphs, from the ksearch project\np aux sp p2p 100\n";
  for (int line = 0; line < 100; ++line) {
    pairs += fmt::format("{:02} {} {}\n", line, 1000 + line, 2000 + line);
    queries += fmt::format("q {} {}\n", 1000 + line, 2000 + line);
  }
  scratch.write("public/hog2/scenarios/dao/a.map.scen", scenario);
  scratch.write("public/BiHS-Consistent-F2E/instances/grid_instances.txt", list);
  scratch.write("public/NEWYORK_DATASET/USA-road-d.NY.gr.gz", "roads");
  scratch.write("public/ksearch/domains/roadmap/benchmark/USA-road-d.NY.test", pairs);
  scratch.write("right/movingai/scenarios/dao/a.map.scen", scenario);
  scratch.write("right/movingai/dao-3149.scen", "version 1\n" + row);
  scratch.write("right/papers/grid_instances.txt", list);
  scratch.write("right/dimacs/USA-road-d.NY.gr.gz", "roads");
  scratch.write("right/dimacs/NY-100.p2p", queries);
  scratch.write("public/hog2/maps/warframe/v.3dmap", "voxels");
  scratch.write("public/hog2/scenarios/warframe/v.3dmap.3dscen", "queries");
  scratch.write("right/voxels/v.3dmap", "voxels");
  scratch.write("right/voxels/v.3dmap.3dscen", "queries");
  // The last word is https://HOST/OWNER/REPOSITORY/COMMIT/PATH.
  scratch.write("bin/curl", R"sh(#!/bin/sh
for address; do :; done
cat "public/$(echo "$address" | cut -d / -f 5,7-)"
)sh");
  scratch.write("scripts/fetch-data.sh", contents(PATHLAB_SOURCE_DIR "/scripts/fetch-data.sh"));
  const Ended ended = Program(scratch.folder(), {"-ec", R"sh(
    chmod +x bin/curl
    (cd right && sha256sum $(find * -type f)) >scripts/data.sha256
    PATH=$PWD/bin:$PATH bash scripts/fetch-data.sh
    diff -r right data)sh"},
                              "sh")
                          .wait();
  EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
}

TEST(FetchData, BringsAllThatTheSpeedSuiteNames) {
  SKIP_WITHOUT_DATA("dimacs/NY-100.p2p");
  const Scratch scratch;
  ASSERT_EQ(fetch_data("speed", data_folder(), scratch), 0);
  const Registry registry = built_in_registry();
  const std::string text = contents(PATHLAB_SOURCE_DIR "/experiments/suites/speed.yaml");
  EXPECT_EQ(detail::parse_suite(text, "speed", {&registry, {scratch / "my data"}}).graphs.size(),
            6);
}

}  // namespace
}  // namespace pathlab::testing
