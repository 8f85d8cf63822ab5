#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// State spaces, as a user meets them.
namespace pathlab::testing {
namespace {

using ::testing::HasSubstr;

class OnSpaces : public ::testing::Test {
 protected:
  OnSpaces() { setenv("PATHLAB_CACHE", (scratch_ / "cache").c_str(), 1); }
  ~OnSpaces() override { unsetenv("PATHLAB_CACHE"); }

  Ended command(const std::string& name, const std::string& graphs, const std::string& algorithms,
                const std::vector<std::string>& more = {}) {
    scratch_.write(
        "s.yaml", fmt::format("repetitions: 0\nfigures: []\ngraphs: [{}]\nalgorithms: [{}]", graphs,
                              algorithms));
    std::vector<std::string> words{name, "s.yaml"};
    if (name != "solve" && name != "explore") words.insert(words.end(), {"--out", "out"});
    words.insert(words.end(), more.begin(), more.end());
    return run_pathlab(scratch_, words);
  }
  std::vector<CsvRow> run(const std::string& graphs, const std::string& algorithms) {
    last_ = command("run", graphs, algorithms);
    EXPECT_EQ(last_.status, 0) << last_.out << last_.err;
    return rows();
  }
  std::vector<CsvRow> rows() const { return read_csv(scratch_ / "out/runs.csv"); }

  Scratch scratch_;
  Ended last_;
};

TEST_F(OnSpaces, WithATableIdaStarSolvesEightDisksWithinItsSize) {
  auto all =
      run("{space: hanoi, disks: 8, pegs: 4, queries: {pairs: [[0 0 0 0 0 0 0 0, "
          "3 3 3 3 3 3 3 3]]}}",
          "{algorithm: ida-star, table: [256MB, 3MB]},"
          "{algorithm: ida-star, table: 256MB, max_memory: 1MB}");
  ASSERT_EQ(all.size(), 3);
  for (const int row : {0, 1}) {
    EXPECT_EQ(all[row]["status"], "optimal");
    EXPECT_EQ(all[row]["cost"], "33");
  }
  EXPECT_LT(std::stoll(all[0]["memory_bytes"]), 10'000'000);
  EXPECT_LT(std::stoll(all[1]["memory_bytes"]), 3'000'000 + 50'000);  // the table, and the path
  EXPECT_EQ(all[2]["limit"], "max_memory");
}

TEST_F(OnSpaces, EveryOptimalAlgorithmAgreesWithBoost) {
  for (const auto& [space, heuristics] : std::vector<std::pair<std::string, std::string>>{
           {"tiles, width: 3, height: 2, costs: [unit, heavy]",
            "manhattan, linear-conflict, {type: patterns, groups: 1 3 | 2 4 5, blank: ignored}"},
           {"pancakes, size: 6",
            "gap, {type: gap, ignore: 2}, {type: patterns, groups: 0 1 2 | 2 5}"},
           {"hanoi, disks: 3, pegs: [3, 4]", "{type: patterns, groups: 1 | 2 3}"}}) {
    const auto all = run(
        fmt::format("{{space: {}, queries: {{random: 6, target: random}}}}", space),
        fmt::format(
            "dijkstra, bidirectional-dijkstra, {{algorithm: astar, reverse: true, queue: heap}},"
            "{{algorithm: [astar, b, ida-star, bts, rbfs, bidirectional-astar, bhpa, nba, mm, "
            "nbs], "
            "heuristic: [{0}]}},"
            "{{algorithm: [b, ida-star, mm, nbs], heuristic: {{type: noisy, share: 0.2, base: "
            "{{type: max, of: [{0}]}}}}}},"
            "{{algorithm: astar, bpmx: true, heuristic: {{type: noisy, base: {{type: max, of: "
            "[{0}]}}}}}}",
            heuristics));
    ASSERT_GE(all.size(), 100);
    for (CsvRow row : all) {
      ASSERT_EQ(row["status"], "optimal") << row["algorithm_id"] << " on " << row["graph_id"];
      ASSERT_EQ(row["reference"], "boost");
    }
  }
}

TEST_F(OnSpaces, WeightedSearchesKeepTheirBounds) {
  const auto all = run("{space: tiles, width: 2, height: 4, queries: {random: 10}}",
                       "greedy, {algorithm: ida-star, weight: 3}, {algorithm: astar, weight: 3, "
                       "priority: [linear, xdp, xup]}");
  EXPECT_THAT(all,
              ::testing::Contains(::testing::Contains(::testing::Pair("status", "suboptimal"))));
}

TEST_F(OnSpaces, AListedLengthIsTheReferenceOfALargeSpace) {
  scratch_.write(
      "k.txt",
      "12 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15 45\n13 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n");
  auto all =
      run("{space: tiles, queries: {file: k.txt}}", "{algorithm: ida-star, lower_bound: false}");
  EXPECT_EQ(all[0]["status"] + all[0]["reference"] + all[0]["optimal_cost"], "optimallisted45");
  EXPECT_EQ(all[0]["generated"], "546343");
  EXPECT_EQ(all[0]["reexpanded"], "");
  EXPECT_EQ(all[1]["status"] + all[1]["reference"] + all[1]["optimal_cost"], "unprovennone");
  EXPECT_THAT(last_.out, HasSubstr("1 answer verified against listed lengths"));

  // Counts of moves are no optima where moves are heavy, and a file for another goal is caught.
  all =
      run("{space: tiles, costs: heavy, queries: {file: k.txt}}", "{algorithm: astar, weight: 5}");
  EXPECT_EQ(all[0]["status"] + all[0]["listed_cost"], "unproven");
  EXPECT_THAT(
      command(
          "run",
          "{space: tiles, queries: {file: k.txt, target: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0}}",
          "astar")
          .err,
      HasSubstr("k.txt:1: this line lists the cost 45, but its state cannot reach"));
}

TEST_F(OnSpaces, UnprovenRowsCountWhatProvenOnesDo) {
  const auto counts = [&](const std::string& cost) {
    scratch_.write("p.txt", "1: 2 9 13 6 3 4 10 8 5 11 7 1 12 0 " + cost);
    std::string all;
    for (CsvRow row : run("{space: pancakes, size: 14, queries: {file: p.txt}}",
                          "{algorithm: [astar, nbs, ida-star], lower_bound: true}")) {
      EXPECT_NE(row["necessary"], "");
      all += row["cost"] + " " + row["necessary"] + " " + row["lower_bound"] + " ";
    }
    return all;
  };
  const std::string unproven = counts("");
  EXPECT_THAT(last_.out, HasSubstr("No answer could be verified"));
  EXPECT_EQ(counts(unproven.substr(0, unproven.find(' '))), unproven);
}

TEST_F(OnSpaces, AShorterPathConvictsEvenFromAnotherRun) {
  const std::string graph = "{space: pancakes, size: 11, queries: {random: 12}}";
  const std::string algorithms =
      "{name: hasty, algorithm: bidirectional-astar, stop: first-meeting}, astar";
  EXPECT_NE(command("run", graph, algorithms, {"--only", "hasty"}).status, 1);
  const Ended ended = command("run", graph, algorithms);
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.out + ended.err, HasSubstr("since astar found a path of cost"));
  for (CsvRow row : rows()) {
    if (row["algorithm"] == "astar") {
      EXPECT_EQ(row["status"], "unproven");
    } else if (row["status"] == "wrong") {
      EXPECT_EQ(command("solve", graph, algorithms, {"--query", row["query"]}).status, 1);
    }
  }
}

TEST_F(OnSpaces, AnUnreachableBoardIsAnsweredAtOnce) {
  for (
      CsvRow row :
      run(R"({space: tiles, queries: {pairs: [["0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"]]}},
                           {space: tiles, width: 2, queries: {pairs: [[[0, 2, 1, 3], 0 1 2 3]]}})",
          "dijkstra, ida-star, mm")) {
    EXPECT_EQ(row["status"], "unreachable");
  }
}

TEST_F(OnSpaces, MaxMemoryEndsAQuery) {
  for (CsvRow row : run("{space: tiles, queries: {random: 1}}",
                        "{algorithm: [astar, dijkstra, mm, nbs], max_memory: 1MB}")) {
    EXPECT_EQ(row["status"], "limit");
    EXPECT_NEAR(std::stod(row["memory_bytes"]), 0.9e6, 0.15e6) << row["algorithm"];
  }
}

TEST_F(OnSpaces, TablesAreCachedAndDamageIsNoticed) {
  const auto measured = [&] {
    remove_all(scratch_ / "out");
    last_ = command("run", "{space: tiles, queries: {walk: 3, steps: 30}}",
                    "{algorithm: ida-star, heuristic: {type: patterns, groups: 1 2 4}, weight: 1, "
                    "max_expansions: 2000}");
    std::string all;
    for (CsvRow row : rows()) all += row["status"] + row["generated"];
    return all;
  };
  const std::string first = measured();
  const auto file = std::filesystem::directory_iterator(scratch_ / "cache")->path();
  const std::string bytes = contents(file);
  EXPECT_THAT(last_.out, HasSubstr("preprocessing"));
  EXPECT_EQ(measured(), first);
  // A new build would have recorded a new time.
  EXPECT_TRUE(contents(file) == bytes);
  std::string flipped = bytes;
  flipped[bytes.size() / 2] ^= 4;
  for (const std::string& damaged : {flipped, bytes.substr(0, 500), std::string()}) {
    std::ofstream(file, std::ios::binary) << damaged;
    EXPECT_EQ(measured(), first);
    EXPECT_THAT(last_.err, HasSubstr("is damaged"));
  }
}

TEST_F(OnSpaces, AuditConfirmsEachDeclaration) {
  const auto audit = [&](const std::string& graph, const std::string& heuristic) {
    const Ended ended = command("audit", graph, "{algorithm: astar, heuristic: " + heuristic + "}");
    EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
    return ended.out;
  };
  const std::string board =
      "{space: tiles, width: 4, height: 2, costs: heavy, queries: {random: 1, target: random}}";
  EXPECT_THAT(audit(board,
                    "[manhattan, linear-conflict, {type: patterns, groups: 1 2 5 | 3 4 6 7, blank: "
                    "ignored}]"),
              HasSubstr("all 20,160 states"));
  EXPECT_THAT(audit(board, "{type: patterns, groups: 1 2 5 | 3 4 6 7}"),
              HasSubstr("admissible, but not consistent (declared admissible)"));
  const std::string sampled = audit("{space: pancakes, size: 12}", "{type: noisy, direction: up}");
  EXPECT_THAT(sampled, HasSubstr("a sample"));
  EXPECT_THAT(sampled, HasSubstr("not admissible"));
}

TEST_F(OnSpaces, SolvePrintsTheMoves) {
  EXPECT_THAT(
      run_pathlab(scratch_, {"solve", "tiles", "--graph-option", "width=2", "--from", "1 3 2 0"})
          .out,
      HasSubstr("Moves of astar: up left."));
  EXPECT_THAT(command("solve", "{space: hanoi, disks: 2, pegs: 3}", "astar",
                      {"--from", "0 0", "--to", "1 1"})
                  .out,
              HasSubstr("0>2 0>1 2>1."));
}

TEST_F(OnSpaces, WhatCannotWorkIsRefusedWithTheReason) {
  const std::string tiles = "{space: tiles}";
  const std::string pancakes = "{space: pancakes}";
  const auto patterns = [](const std::string& options) {
    return "{algorithm: astar, heuristic: {type: patterns, " + options + "}}";
  };
  for (const auto& [name, graph, algorithm, reason] : std::vector<std::array<std::string, 4>>{
           {"run", tiles, "boost-astar", "needs a stored graph"},
           {"run", tiles, "{algorithm: astar, heuristic: landmarks}", "needs a stored graph"},
           {"run", tiles, "{algorithm: astar, heuristic: gap}", "is for pancakes"},
           {"run", tiles, "{algorithm: astar, queue: batched}", "needs a stored graph"},
           {"run", tiles, "{algorithm: bidirectional-astar, threads: 2}", "needs a stored graph"},
           {"run", tiles, patterns("groups: 1 2 | 2 3"), "overlap"},
           {"run", tiles, patterns("groups: 0 1"), "tiles from 1 to 15"},
           {"run", tiles, patterns("groups: 1 2 3 4 5 6 7 8 9"), "split it"},
           {"run", pancakes, patterns("groups: 1 | 2, combine: add"), "would overestimate"},
           {"run", pancakes, patterns("groups: 1, mirror: true"), "square board"},
           {"run", "{generator: grid}", patterns("groups: 1"), "is for state spaces"},
           {"run", "{space: tiles, queries: {walk: 3}}", "astar", "'steps'"},
           {"run", "{space: tiles, queries: {pairs: [[1 0, 0 1]]}}", "astar", "it has 2 numbers"},
           {"export", tiles, "astar", "not on a state space"},
           {"explore", tiles, "astar", "cannot draw a state space"}}) {
    const Ended ended = command(name, graph, algorithm);
    EXPECT_EQ(ended.status, 2) << algorithm;
    EXPECT_THAT(ended.err, HasSubstr(reason));
  }
}

TEST_F(OnSpaces, AHopelessDefaultEndsAndSaysWhy) {
  EXPECT_THAT(run("{space: hanoi, queries: {random: 1}}", "ida-star").at(0),
              ::testing::IsSupersetOf(CsvRow{{"status", "limit"}, {"expanded", "2000000"}}));
  EXPECT_THAT(last_.out, HasSubstr("after 2,000,000 expansions; set max_expansions"));
}

TEST_F(OnSpaces, TheDefaultLimitSuitsTheSpaceAndGivesWayToTheSuites) {
  const auto limits = [&](const std::string& space) {
    std::string all;
    for (CsvRow row : run("{queries: {walk: 1, steps: 2}, space: " + space + "}",
                          "ida-star, astar, dijkstra, {algorithm: dijkstra, max_memory: 1GB}, "
                          "{algorithm: ida-star, max_seconds: 100}"))
      all += row["algorithm.max_expansions"] + "|";
    return all;
  };
  EXPECT_EQ(limits("tiles"), "30000000000||6000000|||");
  EXPECT_EQ(limits("tiles, width: 5"), "100000000|30000000|6000000|||");
  EXPECT_EQ(limits("pancakes, size: 11"), "30000000|||||");
}

TEST_F(OnSpaces, TheLowerBoundsTablesAreNotTheAlgorithms) {
  scratch_.write("s.yaml", R"(
figures: false
graphs: {space: hanoi, disks: 5, queries: {random: 10}}
algorithms:
  - {algorithm: astar, heuristic: {type: patterns, groups: 1 2 | 3 4 5}, lower_bound: [false, true]}
expect: [{claim: Two tables of 16 and 64 entries, metric: preprocessing_bytes, equals: 80}]
)");
  const Ended ended = run_pathlab(scratch_, {"run", "s.yaml", "--out", "out"});
  EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
  EXPECT_NE(rows().back().at("lower_bound"), "");
}

TEST_F(OnSpaces, ABoardByRowsOrWithItsGoalIsSolvedForThatGoal) {
  scratch_.write("rows.txt", "3\n 2 3 6\n 1 0 5\n 4 7 8\n");
  scratch_.write("both.txt", "3 2 3 6 1 0 5 4 7 8 1 2 3 4 5 6 7 8 0\n");
  for (const std::string queries : {"rows.txt, target: 1 2 3 4 5 6 7 8 0", "both.txt"}) {
    EXPECT_EQ(
        run("{space: tiles, width: 3, queries: {file: " + queries + "}}", "astar").at(0).at("cost"),
        "8");
    EXPECT_THAT(last_.out, HasSubstr("the goal is '1 2 3 4 5 6 7 8 0'"));
  }
  run("{space: tiles, width: 3, queries: {file: rows.txt}}", "astar");
  EXPECT_THAT(last_.out, HasSubstr("the goal is '0 1 2 3 4 5 6 7 8'"));
  EXPECT_THAT(last_.out, HasSubstr("add 'target: 1 2 3 4 5 6 7 8 0'"));
  EXPECT_THAT(
      command("run",
              "{space: tiles, width: 3, queries: {file: both.txt, target: 0 1 2 3 4 5 6 7 8}}",
              "astar")
          .err,
      HasSubstr("both.txt:1: this line has its own goal"));
}

TEST_F(OnSpaces, BoardsThatCannotReachTheDefaultGoalAreAskedAbout) {
  scratch_.write("last.txt",
                 "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12\n");
  const Ended asked = command("run", "{space: tiles, queries: {file: last.txt}}", "astar");
  EXPECT_EQ(asked.status, 2);
  EXPECT_THAT(asked.err, HasSubstr("last.txt:1: this state cannot reach the default goal"));
  const std::string advice = "target: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
  EXPECT_THAT(asked.err, HasSubstr(advice));
  auto all = run("{space: tiles, queries: {file: last.txt, " + advice + "}}", "astar");
  EXPECT_EQ(all.at(0)["cost"] + all.at(1)["cost"], "12");
  all = run(
      "{space: tiles, queries: {file: last.txt, target: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15}}",
      "astar");
  EXPECT_EQ(all.at(0)["status"], "unreachable");
}

}  // namespace
}  // namespace pathlab::testing
