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
