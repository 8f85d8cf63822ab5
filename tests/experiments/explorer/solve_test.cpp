#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/tests/program.hpp>

namespace pathlab::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class Solve : public ::testing::Test {
 protected:
  Solve() {
    scratch.write("links.csv", "source,target,weight\ns,m,4\nm,t,4\ns,a_b,3\na_b,c,1\nc,t,3\n");
    scratch.write("room.map", "type octile\nheight 3\nwidth 4\nmap\n.@..\n.@..\n....\n");
    scratch.write("diamond.yaml", R"(
graphs: [{directed: true, edges: [[s, a, 1], [a, b, 1], [s, b, 3], [b, t, 3]]}]
queries: {pairs: [[s, t]]}
algorithms: [{algorithm: astar, heuristic: {type: table, values: {a: 4}}}])");
  }

  Ended solve(const std::string& line) const {
    std::vector<std::string> words{"solve"};
    std::istringstream typed(line);
    for (std::string word; typed >> word;) words.push_back(word);
    return run_pathlab(scratch, words);
  }

  Scratch scratch;
};

TEST_F(Solve, AnswersOnAFileWithNoSuite) {
  const Ended ended = solve("links.csv --from t --to s");
  EXPECT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(ended.out, ContainsRegex("astar +optimal +7 +7 +5 "));
  EXPECT_THAT(ended.out, HasSubstr("t -> c -> a_b -> s"));
  EXPECT_THAT(solve("links.csv --from t --to s --graph-option directed=true").out,
              ContainsRegex("astar +unreachable"));
}

TEST_F(Solve, AimsNoTableAtAnotherTarget) {
  EXPECT_THAT(solve("diamond.yaml --from a --to t").out, ContainsRegex("optimal +4 +4 "));
  const Ended ended = solve("diamond.yaml --from s --to b");
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, HasSubstr("one table serves one target"));
}

TEST_F(Solve, ListsTiesInTheirOrderAndDeadEndsLast) {
  scratch.write("h.csv", "node,h\ns,2\nb,1\nA,1\nc,1\nx,Infinity\n");
  scratch.write("fan.yaml", R"(
graphs: [{directed: true, edges: [[s, x, 0], [s, b, 1], [s, A, 1], [s, c, 1], [c, t, 1]]}]
queries: {pairs: [[s, t]]}
algorithms: [{algorithm: astar, heuristic: {type: table, file: h.csv, declare: consistent}}])");
  for (const auto& [ties, order] : {std::pair{"name", "Abc"}, {"fifo", "bAc"}, {"lifo", "cAb"}}) {
    const Ended ended =
        solve(std::string("fan.yaml --steps --format markdown --option ties=") + ties);
    EXPECT_THAT(
        ended.out,
        ContainsRegex(fmt::format(
            R"(\| 1 \| s \| {} \(1\+1=2\); {} \(1\+1=2\); {} \(1\+1=2\);[^(]* x \(0\+inf=inf\))",
            order[0], order[1], order[2])));
    EXPECT_THAT(ended.out, HasSubstr(fmt::format("| 2 | {} |", order[0])));
  }
  EXPECT_EQ(run_pathlab(scratch, {"audit", "fan.yaml"}).status, 0);
}

TEST_F(Solve, ListsTheOpenNodesOfGreedySearchByTheirEstimates) {
  scratch.write("h.csv", "node,h\ns,2\nnear,3\nfar,1\n");
  scratch.write("fork.yaml", R"(
graphs: [{edges: [[s, near, 1], [s, far, 9], [far, t, 1], [near, t, 3]]}]
queries: {pairs: [[s, t]]}
algorithms: [{algorithm: greedy, heuristic: {type: table, file: h.csv}}])");
  EXPECT_THAT(solve("fork.yaml --steps --format markdown").out,
              HasSubstr("| 1 | s | far (1); near (3) |"));
}

TEST_F(Solve, ListsOnlyWhatADepthFirstSearchHolds) {
  // The textbook's Romania, by initials.
  scratch.write("romania.yaml", R"(
graphs: [{edges: [[A, S, 140], [A, T, 118], [A, Z, 75], [S, F, 99], [S, O, 151], [S, R, 80],
                  [R, P, 97], [R, C, 146], [P, C, 138], [P, B, 101], [F, B, 211]]}]
queries: {pairs: [[A, B]]}
algorithms:
  - {algorithm: rbfs, heuristic: &h {type: table, values: {A: 366, S: 253, T: 329, Z: 374, F: 176, O: 380, R: 193, P: 100, C: 160}}}
  - {algorithm: ida-star, heuristic: *h}
  - {algorithm: bts, heuristic: *h})");
  const auto steps = [&](const std::string& name) {
    return solve("romania.yaml --steps --format markdown --algorithm " + name).out;
  };
  const std::string rbfs = steps("rbfs");
  EXPECT_THAT(rbfs, HasSubstr("| 3 | R | F (239+176=415); R (417); | S; A |"));
  EXPECT_THAT(rbfs, HasSubstr("| 4 | F | R (417); T (118+329=447); | S; A |"));
  EXPECT_THAT(rbfs, HasSubstr("Z (75+374=449); F (450);"));
  // No path holds both F and R.
  for (const char* name : {"ida-star", "bts"}) {
    EXPECT_THAT(steps(name), ContainsRegex(R"(\| B \|[^|]*\| B; P; R; S; A \|)"));
    EXPECT_THAT(steps(name), ::testing::Not(ContainsRegex("R; F|F; R|F; P")));
    EXPECT_THAT(steps(name), HasSubstr("the top of the stack first"));
  }
}

TEST_F(Solve, SaysTheLeastFirstOnlyOfSearchesThatTakeIt) {
  const auto steps = [&](const std::string& name) {
    return solve("room.map --from 0,0 --to 2,0 --steps --algorithm " + name).out;
  };
  for (const char* name : {"astar", "dijkstra", "bhpa"})
    EXPECT_THAT(steps(name), HasSubstr("the least first")) << name;
  for (const char* name :
       {"bidirectional-astar", "mm", "nbs", "b", "focal --option weight=2",
        "astar --option weight=2 --option priority=xdp", "astar --option queue=batched"})
    EXPECT_THAT(steps(name), HasSubstr("need not be expanded in that order")) << name;
}

TEST_F(Solve, ShowsTheEstimatesThatASearchMakesItself) {
  for (const std::string name : {"anya", "visibility-graph"}) {
    const Ended ended = solve(
        "room.map --graph-option moves=any --from 0,0 --to 3,0 --steps --trace a.trace.json "
        "--algorithm " +
        name);
    EXPECT_THAT(ended.out, HasSubstr("0,0 (0+3=3)"));
    EXPECT_THAT(ended.out, HasSubstr("1,2 (2.24+2.83=5.06)"));
    EXPECT_THAT(ended.out, HasSubstr("g+h=f, the least first"));
    EXPECT_THAT(
        contents(scratch / "a.trace.json"),
        HasSubstr(R"("f":3.0,"g":0.0,"h":3.0,"id":"f:0,0","pId":null,"type":"generating")"));
  }
}

TEST_F(Solve, SaysWhenAnAlgorithmIsNotTheSuites) {
  EXPECT_THAT(solve("diamond.yaml --algorithm ida-star").err,
              HasSubstr("ida-star: this is not one of the suite's entries (astar)"));
  for (const char* line : {"diamond.yaml --algorithm astar", "links.csv --algorithm ida-star"})
    EXPECT_THAT(solve(line).err, ::testing::Not(HasSubstr("entries")));
}

TEST_F(Solve, PrintsTheTextbookTable) {
  EXPECT_THAT(solve("diamond.yaml --steps --format markdown").out, HasSubstr(R"(
| step | expanded | open | closed |
|---|---|---|---|
| 0 |  | s (0+0=0) |  |
| 1 | s | b (3+0=3); a (1+4=5) | s |
| 2 | b | a (1+4=5); t (6+0=6) | b; s |
| 3 | a | b (2+0=2); t (6+0=6) | a; s |
| 4 | b | t (5+0=5) | b; a; s |
| 5 | t |  | t; b; a; s |
)"));
  EXPECT_THAT(solve("diamond.yaml --option reopen=false").out,
              ContainsRegex("suboptimal +6 +5 +4 "));
  EXPECT_THAT(solve("links.csv --from s --to t --steps --format latex").out,
              HasSubstr("& a\\_b &"));
}

TEST_F(Solve, ExitsWithOneOnAWrongAnswer) {
  const Ended ended = solve(
      "links.csv --from s --to t --algorithm bidirectional-dijkstra --option stop=first-meeting "
      "--steps");
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.out, ContainsRegex("t, backward .* m \\(8\\)"));
  EXPECT_THAT(ended.out, HasSubstr("is wrong: cost 8"));
}

TEST_F(Solve, CountsAsRunDoes) {
  scratch.write("road.yaml",
                "{repetitions: 0, graphs: [{generator: road, nodes: 500}], queries: {random: 3}}");
  ASSERT_EQ(run_pathlab(scratch, {"run", "road.yaml", "--out", "out"}).status, 0);
  const std::vector<CsvRow> rows = read_csv(scratch / "out/runs.csv");
  ASSERT_EQ(rows.size(), 9);
  for (const CsvRow& row : rows) {
    std::string pattern = " " + row.at("algorithm");
    for (const char* column : {"status", "cost", "optimal_cost", "expanded", "necessary"})
      pattern += " +" + row.at(column);
    EXPECT_THAT(solve("road.yaml --query " + row.at("query")).out, ContainsRegex(pattern + " "));
  }
}

TEST_F(Solve, WritesAPictureAndAPosthocTrace) {
  const Ended ended = solve(
      "room.map --from 0,0 --to 2,0 --algorithm bidirectional-astar --picture a.svg --trace "
      "a.trace.json");
  ASSERT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(contents(scratch / "a.svg"), HasSubstr("bidirectional-astar"));

  const Value trace = detail::parse_document(contents(scratch / "a.trace.json"), "");
  EXPECT_EQ(trace.find("version")->text, "1.4.0");
  std::map<std::string, std::vector<std::string>> ids;
  std::set<std::string> seen{""};
  for (const Value& event : trace.find("events")->items) {
    EXPECT_TRUE(seen.contains(event.find("pId")->text));
    seen.insert(event.find("id")->text);
    ids[event.find("type")->text].push_back(event.find("id")->text);
  }
  EXPECT_THAT(ids["solution"], ::testing::ElementsAre("f:0,0", "f:0,1", "f:0,2", "f:1,2", "f:2,2",
                                                      "f:2,1", "f:2,0"));
  EXPECT_THAT(ids["expanding"], ::testing::Contains("b:2,0"));
  EXPECT_THAT(ids["closing"], ::testing::UnorderedElementsAreArray(ids["expanding"]));
  EXPECT_THAT(ended.out,
              ContainsRegex("optimal +6 +6 +" + std::to_string(ids["expanding"].size()) + " "));
}

TEST_F(Solve, SaysWhatIsWrongWithTheCommand) {
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"links.csv --from s", "both --from and --to"},
           {"links.csv --from s --to nowhere", "unknown node 'nowhere'"},
           {"links.csv --option weight", "KEY=VALUE"},
           {"links.csv --option wieght=2", "did you mean 'weight'"},
           {"links.csv --picture a.svg", "needs coordinates"},
           {"links.csv --format html", "unknown format"},
           {"missing.csv", "no file 'missing.csv'"},
           {"room.map --from 1,0 --to 0,0", "cell 1,0 is blocked"},
           {"room.map --picture a.png", "ends in .svg"},
           {"diamond.yaml --query 1", "from 0 to 0"},
           {"quickstart", "choose a graph with --graph"},
           {"quickstart --graph road --trace a.trace.json", "one search"}}) {
    const Ended ended = solve(line);
    EXPECT_EQ(ended.status, 2) << line;
    EXPECT_THAT(ended.err, HasSubstr(message)) << line;
  }
}

}  // namespace
}  // namespace pathlab::testing
