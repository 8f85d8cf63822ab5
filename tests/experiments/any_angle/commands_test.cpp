#include <cmath>
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

namespace pathlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string wall_map =
    "type octile\nheight 3\nwidth 9\nmap\n.........\n....@@@..\n.........\n";

Ended run_text(const Scratch& scratch, const std::string& text) {
  scratch.write("wall.map", wall_map);
  scratch.write("s.yaml", "figures: false\nrepetitions: 1\n" + text);
  return run_pathlab(scratch, {"run", "s.yaml", "--allow-commands"});
}

std::vector<std::string> column_of(const Scratch& scratch, const std::string& name) {
  std::vector<std::string> column;
  for (const CsvRow& row : read_csv(scratch / "results/s/runs.csv")) column.push_back(row.at(name));
  return column;
}

TEST(AnyAngleRun, JudgesAndKeepsPaths) {
  const Scratch scratch;
  const Ended ended = run_text(scratch, R"(
paths: true
graphs: [{file: wall.map, moves: any, queries: {pairs: [[[0, 0], [8, 2]], [[4, 1], [0, 0]]]}}]
algorithms: [anya, visibility-graph, astar]
)");
  ASSERT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(column_of(scratch, "status"),
              ElementsAre("optimal", "invalid", "optimal", "invalid", "suboptimal", "invalid"));
  EXPECT_NEAR(std::stod(column_of(scratch, "cost")[0]), std::sqrt(20) + 4, 1e-9);
  EXPECT_THAT(contents(scratch / "results/s/paths.csv"), HasSubstr(R"(""0,0"",""4,2"",)"));
}

TEST(AnyAngleRun, SqueezesOnlyOnRequest) {
  const Scratch scratch;
  run_text(scratch, R"(
graphs: [{generator: painted, rows: [".@", "@."], moves: any, squeeze: [false, true]}]
queries: {pairs: [[[0, 0], [1, 1]]]}
algorithms: [theta-star]
)");
  EXPECT_THAT(column_of(scratch, "status"), ElementsAre("unreachable", "optimal"));
}

TEST(AnyAngleRun, ComparesListedLengthsOnlyIfTheyAreForAnyAngle) {
  for (const auto& [graph, says] :
       {std::pair{"file: wall.scen, listed: any-angle", "1 of 2 listed lengths DIFFERS"},
        {"file: wall.map, listed: any-angle, queries: {file: wall.scen}", "1 of 2 listed"},
        {"file: wall.map, queries: {file: wall.scen, listed: any-angle}", "1 of 2 listed"},
        {"file: wall.scen", ""}}) {
    const Scratch scratch;
    scratch.write(
        "wall.scen",
        "version 1\n0 wall.map 9 3 0 0 8 2 8.472135955\n0 wall.map 9 3 0 0 2 1 2.23606798\n");
    const Ended ended =
        run_text(scratch, fmt::format("graphs: [{{moves: any, {}}}]\nalgorithms: [anya]", graph));
    EXPECT_THAT(ended.out, HasSubstr(says)) << ended.err;
    EXPECT_EQ(column_of(scratch, "listed_cost")[0].empty(), *says == '\0');
  }
}

TEST(AnyAngleRun, TurnsToListedLengthsOnAMapOfTooManyCorners) {
  const Scratch scratch;
  std::string map = "type octile\nheight 520\nwidth 520\nmap\n";
  for (int y = 0; y < 520; ++y) {
    for (int x = 0; x < 520; ++x) map += x % 2 == 1 && y % 2 == 1 ? '@' : '.';
    map += '\n';
  }
  scratch.write("dots.map", map);
  scratch.write("dots.scen",
                "0 dots.map 520 520 0 0 2 1 2.24\n0 dots.map 520 520 0 0 4 1 4.11\n"
                "0 dots.map 520 520 0 0 6 1 0\n");
  const Ended ended = run_text(
      scratch, "graphs: [{file: dots.scen, moves: any, listed: any-angle}]\nalgorithms: [anya]");
  EXPECT_THAT(column_of(scratch, "status"), ElementsAre("optimal", "wrong", "unproven"));
  EXPECT_THAT(ended.out + ended.err, HasSubstr("too large for Boost.Graph"));
}

TEST(AnyAngleRun, RefusesWhatDoesNotApply) {
  for (const auto& [graph, rest, cause] : {
           std::tuple{"moves: 8", "[anya]", "needs a grid with 'moves: any'"},
           {"moves: 8", "[{algorithm: astar, smooth: true}]", "needs a grid with 'moves: any'"},
           {"moves: 8, squeeze: true", "[astar]", "'squeeze' is for 'moves: any'"},
           {"moves: any, diagonal: 1.5", "[astar]", "remove 'diagonal'"},
           {"moves: any, corner_cutting: single", "[astar]", "see 'squeeze'"},
           {"moves: any, terrain: 4", "[astar]", "without costs"},
           {"moves: any", "[jps]", "needs moves between cells"},
           {"moves: any", "[{algorithm: astar, successors: canonical}]", "canonical successors"},
           {"moves: any", "[{algorithm: astar, lower_bound: true}]", "no lower bound"},
           {"moves: any", "[astar]\naudit: true", "cannot be audited"},
           {"moves: any, squeeze: true", "[{algorithm: gppc, command: [sh]}]", "do not allow"},
       }) {
    const Ended ended = run_text(
        Scratch(),
        fmt::format("graphs: [{{generator: grid, width: 9, {}}}]\nalgorithms: {}", graph, rest));
    EXPECT_EQ(ended.status, 2) << graph << rest;
    EXPECT_THAT(ended.err, HasSubstr(cause));
  }
}

TEST(AnyAngleRun, JudgesSolversInOtherProcesses) {
  for (const char* algorithm : {"external", "gppc"}) {
    const Scratch scratch;
    const auto paths = scratch.write("paths.json", R"([
        [[0, 0], [4, 2], [8, 2]], [[1, 0], [9, 0], [9, 3], [8, 2]], [[2, 0], [8, 2]],
        [[3, 0], [7.5, 0], [8, 2]], [[4, 0], [10, 0], [8, 2]], [[5, 0], [7, 1]]])");
    std::string pairs;
    for (int x = 0; x < 6; ++x) pairs += fmt::format("[[{}, 0], [8, 2]], ", x);
    const Ended ended = run_text(
        scratch, fmt::format("graphs: [{{file: wall.map, moves: any, queries: {{pairs: [{}]}}}}]\n"
                             "algorithms: [{{algorithm: {}, promise: none, command: [python3, -S, "
                             "{}/tests/experiments/any_angle/scripted_solver.py, {}]}}]",
                             pairs, algorithm, PATHLAB_SOURCE_DIR, paths.string()));
    EXPECT_THAT(column_of(scratch, "status"),
                ElementsAre("optimal", "suboptimal", "wrong", "wrong", "wrong", "wrong"))
        << ended.err;
    EXPECT_THAT(ended.out + ended.err, HasSubstr("its segment from 2,0 to 8,2 is blocked"));
  }
}

TEST(AnyAngleRun, SetsTheMeanOfPercentagesBesideAPapers) {
  const Scratch scratch;
  // One path is 1 - sqrt 5 / (1 + sqrt 2) shorter, and the other, a long one, not at all.
  const Ended ended = run_text(scratch, R"(
graphs: [{file: wall.map, moves: any}]
queries: {pairs: [[[0, 0], [2, 1]], [[0, 0], [8, 0]], [[0, 0], [0, 0]]]}
algorithms: [astar, anya]
expect:
  - {claim: Shorter, citation: Us, metric: cost, over: {where: astar, as: percent-less},
     tolerance: 0.001, published: {columns: [{title: Anya, where: anya}], rows: [{title: wall, values: [3.690]}]}}
)");
  EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
  EXPECT_THAT(ended.out, HasSubstr("percent less than"));
}

TEST(AnyAngleExport, WritesTheLegalMovesBetweenCorners) {
  const Scratch scratch;
  scratch.write("s.yaml", R"(
graphs: [{name: g, generator: painted, rows: ["@.", ".@"], moves: any, squeeze: true}]
queries: {pairs: [[[1, 0], [0, 1]]]})");
  ASSERT_EQ(run_pathlab(scratch, {"export", "s.yaml", "--out", "."}).status, 0);
  // Each open cell has four sides and two diagonals. From 1,0 to 0,1 is through a blocked one.
  EXPECT_THAT(contents(scratch / "g.gr"), HasSubstr("p sp 9 24\n"));
  EXPECT_THAT(contents(scratch / "g.gr"), ::testing::Not(HasSubstr("a 2 4 ")));
  EXPECT_THAT(contents(scratch / "g.p2p"), HasSubstr("q 2 4\n"));
  EXPECT_THAT(contents(scratch / "g.co"), HasSubstr("v 9 2 2\n"));
  EXPECT_THAT(contents(scratch / "g.map"), HasSubstr("map\n@.\n.@\n"));
}

TEST(AnyAngleSolve, DrawsItsPathThroughCorners) {
  const Scratch scratch;
  scratch.write("wall.map", wall_map);
  const Ended ended = run_pathlab(
      scratch, {"solve", "wall.map", "--graph-option", "moves=any", "--from", "0,0", "--to", "8,2",
                "--algorithm", "theta-star", "--steps", "--picture", "p.svg"});
  EXPECT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(ended.out, HasSubstr("Verified against Boost.Graph"));
  // The panel is 300 wide, and starts 42 from the top.
  EXPECT_THAT(contents(scratch / "p.svg"), HasSubstr(R"(points="0.0,42.0 )"));
  EXPECT_THAT(contents(scratch / "p.svg"), HasSubstr(R"(266.7,108.7 ")"));
}

TEST(AnyAngleSolve, GivesARobotItsCornersInMetres) {
  const Scratch scratch;
  scratch.write("room.pgm", "P2\n4 2\n255\n254 254 254 254\n254 254 254 254\n");
  scratch.write("room.yaml",
                "image: room.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\n"
                "occupied_thresh: 0.65\nfree_thresh: 0.2\n");
  scratch.write("s.yaml", "graphs: [{file: room.yaml, moves: any}]\nalgorithms: [anya]");
  Ended ended =
      run_pathlab(scratch, {"solve", "s.yaml", "--from", "0,0", "--to", "3,1", "--format", "json"});
  std::erase_if(ended.out, [](char letter) { return letter == ' ' || letter == '\n'; });
  EXPECT_THAT(ended.out, HasSubstr(R"("cost":1.58113883)")) << ended.err;
  EXPECT_THAT(ended.out, HasSubstr("[[10.0,21.0],[11.5,20.5]]"));
}

TEST(AnyAngleStress, ShrinksALongerPathToASuiteThatRepeatsIt) {
  const Scratch scratch;
  const Ended ended = run_pathlab(scratch, {"stress", "--algorithm", "theta-star", "--suboptimal",
                                            "--squeeze", "true", "--out", "found.yaml"});
  ASSERT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(contents(scratch / "found.yaml"), HasSubstr("moves: any\n    squeeze: true"));
  EXPECT_THAT(ended.out, HasSubstr("is more than the optimum"));
}

TEST(AnyAngleData, GivesTheCompetitionsListedLengths) {
  SKIP_WITHOUT_DATA("any-angle/AcrosstheCape.map.scen");
  const Scratch scratch;
  const Ended ended = run_text(
      scratch, fmt::format("graphs: [{{file: {}/any-angle/AcrosstheCape.map.scen, moves: any, "
                           "listed: any-angle}}]\nalgorithms: [anya, visibility-graph]",
                           data_folder().string()));
  EXPECT_THAT(ended.out, HasSubstr("201 listed lengths match"));
  EXPECT_EQ(column_of(scratch, "status"), std::vector<std::string>(402, "optimal"));
}

TEST(AnyAngleData, GivesTheLengthsOnWhichTwoEntriesAgree) {
  SKIP_WITHOUT_DATA("any-angle/lengths.csv");
  std::map<std::string, std::vector<CsvRow>> by_map;
  for (const CsvRow& row : read_csv(data_folder() / "any-angle/lengths.csv"))
    by_map[row.at("map")].push_back(row);
  ASSERT_EQ(by_map.size(), 4);
  for (const auto& [map, listed] : by_map) {
    std::string pairs;
    for (const CsvRow& row : listed) {
      pairs += fmt::format("[[{}, {}], [{}, {}]], ", row.at("source_x"), row.at("source_y"),
                           row.at("target_x"), row.at("target_y"));
    }
    const Scratch scratch;
    run_text(scratch, fmt::format("graphs: [{{file: {}/movingai/maps/{}, moves: any, queries: "
                                  "{{pairs: [{}]}}}}]\nalgorithms: [anya, visibility-graph]",
                                  data_folder().string(), map, pairs));
    const auto rows = read_csv(scratch / "results/s/runs.csv");
    ASSERT_EQ(rows.size(), 200);
    for (const CsvRow& row : rows) {
      EXPECT_EQ(row.at("status"), "optimal");
      EXPECT_NEAR(std::stod(row.at("cost")),
                  std::stod(listed.at(std::stoul(row.at("query"))).at("length")), 5.1e-7);
    }
  }
}

}  // namespace
}  // namespace pathlab::testing
