#include <gmock/gmock.h>

#include <pathlab/experiments/explorer/request.hpp>
#include <pathlab/experiments/explorer/trace.hpp>
#include <pathlab/experiments/explorer/workbench.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/tests/files.hpp>

namespace pathlab::detail {
namespace {

using ::testing::HasSubstr;

const Registry& explorer_registry() {
  static const Registry registry = built_in_registry();
  return registry;
}

std::string refusal_of(const std::string& text) {
  return testing::input_error([&] { read_request(text, nullptr, explorer_registry()); });
}

TEST(ExplorerRequest, RefusesWhatWouldTakeLong) {
  const std::string road = "graphs: [{generator: road}]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"graphs: [{generator: road, nodes: 2e6}]", "at most 1048576 nodes"},
      {"graphs: [{generator: grid, width: 1025}]", "at most 1048576 nodes"},
      {"graphs: [{generator: grid, width: 2, height: 1e6}]", "at most 1048576 nodes"},
      {"graphs: [{generator: geometric, nodes: 1e5, radius: 0.5}]", "edges"},
      {"graphs: [{generator: geometric, nodes: 1e5, degree: 1000}]", "edges"},
      {"graphs: [{generator: geometric, nodes: 1e5, nearest: 1000}]", "edges"},
      {"graphs: [{generator: road, nodes: [10, 20]}]", "no sweep; give 'nodes' one value"},
      {"graphs: [{generator: road}, {generator: grid}]", "at most 1 graph"},
      {road + "queries: {rank: 1000}", "one query"},
      {road + "queries: {pairs: [[1, 2], [2, 3]]}", "at most 1 query"},
      {road + "algorithms: [astar, b, mm, nbs]", "at most 3 algorithms"},
      {road + "algorithms: [{algorithm: astar, weight: [1, 2]}]", "no sweep"},
      {road + "algorithms: [{algorithm: b, heuristic: {type: max, of: [[zero, auto]]}}]",
       "no sweep"},
      {road + "algorithms: [{algorithm: b, heuristic: {type: landmarks, count: 33}}]",
       "at most 32"},
      {road + "algorithms: [{algorithm: b, heuristic: {type: max, of: [perfect, "
              "{type: noisy, base: {type: landmarks, count: 32}}]}}]",
       "at most 32"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(refusal_of(text), HasSubstr(message)) << text;
  EXPECT_EQ(refusal_of("graphs: [{generator: grid, width: 1024}]"), "(no error)");
}

TEST(ExplorerRequest, NamesNoFile) {
  const testing::Scratch scratch;
  const std::string file = scratch.write("edges.csv", "a,b,1\n");
  const std::string table =
      "algorithms: [{algorithm: b, heuristic: {type: table, file: " + file + "}}]";
  const std::string road = "graphs: [{generator: road}]\n";
  const std::string named = "{file: " + file + "}";
  const std::string texts[] = {"graphs: " + named, road + "queries: " + named, road + table};
  for (const std::string& text : texts) {
    EXPECT_EQ(refusal_of(text), "files cannot be named here") << text;
  }
  Workbench workbench(explorer_registry(),
                      {.graphs = {read_request(road, nullptr, explorer_registry()).graph}});
  EXPECT_EQ(testing::input_error([&] { workbench.read(table, "0"); }),
            "files cannot be named here");
  EXPECT_THAT(testing::input_error([&] { workbench.read("", file); }), HasSubstr("no such graph"));
}

TEST(ExplorerRequest, CapsEffortButKeepsALowerLimit) {
  const ExplorerRequest request = read_request(
      "{graphs: [{generator: martelli, n: 40}], algorithms: [astar, {algorithm: b, "
      "max_expansions: 1e12}, {algorithm: mm, max_expansions: 5}]}",
      nullptr, explorer_registry());
  EXPECT_EQ(request.algorithms[1].options.integer("max_expansions"), ExplorerLimits::expansions);
  EXPECT_EQ(request.algorithms[2].options.integer("max_expansions"), 5);

  const ConfiguredGraph graph(request.graph, request.algorithms, explorer_registry());
  Tracer tracer(*graph.problem, graph.instance().source().queries[0].ends);
  const Trace trace = tracer.follow(graph.configurations[0], {.event_limit = 100});
  EXPECT_EQ(trace.row.status, Status::limit);
  EXPECT_EQ(trace.events.size(), 100);
  EXPECT_FALSE(trace.complete);
}

TEST(Trace, HasEveryExpansionOfEveryAlgorithm) {
  std::vector<std::string> entries{"{algorithm: bidirectional-astar, threads: 2}",
                                   "{algorithm: astar, reverse: true}"};
  for (const auto& algorithm : explorer_registry().algorithms) {
    // Jumps need 8 moves.
    if (!takes_command(algorithm) && !algorithm.name.starts_with("jps") &&
        algorithm.needs != Need::any_angle)
      entries.push_back(algorithm.name);
  }
  for (const std::string& entry : entries) {
    const ExplorerRequest request = read_request(
        R"({graphs: [{generator: painted, moves: 4, rows: [".@..", ".@..", "...."]}],
            queries: {pairs: [[[0, 0], [2, 0]]]}, algorithms: [)" +
            entry + "]}",
        nullptr, explorer_registry());
    const ConfiguredGraph graph(request.graph, request.algorithms, explorer_registry());
    Tracer tracer(*graph.problem, {0, 2});
    const Trace trace = tracer.follow(graph.configurations[0]);
    EXPECT_EQ(trace.path, (std::vector<NodeId>{0, 4, 8, 9, 10, 6, 2})) << entry;
    EXPECT_EQ(std::ranges::count(trace.events, Event::expanded, &Event::kind), trace.row.expanded)
        << entry;
    const Cost step = graph.instance().unit();
    for (const Side side : {forward, backward}) {
      if (trace.estimates[side].empty()) continue;
      EXPECT_EQ(trace.estimates[side][11], (side == forward ? 3 : 5) * step) << entry;
    }
  }
}

TEST(Workbench, MarksWhatTheAuditFinds) {
  Workbench workbench(explorer_registry(), {});
  const Value reply = parse_document(workbench.search(workbench.read(R"(
graphs: [{directed: true, nodes: [s, a, b, t], edges: [[s, a, 1], [a, b, 1], [s, b, 3], [b, t, 3]]}]
queries: {pairs: [[s, t]]}
algorithms: [{algorithm: astar, heuristic: {type: table, values: {a: 5}}}, dijkstra])",
                                                                     "")),
                                     "");
  const Value& flaws = reply.items[0].find("flaws")->items.at(0);
  EXPECT_EQ(to_json(*flaws.find("nodes")), R"(["1"])");
  EXPECT_EQ(to_json(*flaws.find("arcs")), R"([["1", "2"]])");
  EXPECT_TRUE(reply.items[1].find("flaws")->items.empty());
}

TEST(Workbench, CountsPreprocessingTowardTheLimitAndCanBeStopped) {
  Workbench workbench(explorer_registry(), {});
  const auto request = [&](const std::string& search) {
    return workbench.read("{graphs: {generator: grid, width: 20}, algorithms: {" + search + "}}",
                          "");
  };
  EXPECT_THAT(workbench.search(request("algorithm: contraction-hierarchy, max_seconds: 1e-6")),
              HasSubstr("seconds, while building a contraction hierarchy"));
  const Watch hang_up = [](std::string_view task, double /*share*/) {
    throw InputError(std::string(task));
  };
  for (const auto& [search, task] :
       {std::pair{"algorithm: astar, heuristic: landmarks", "placing landmarks"},
        {"algorithm: bidirectional-astar, threads: 2", "searching"}}) {
    const ExplorerRequest asked = request(search);
    EXPECT_EQ(testing::input_error([&] { workbench.search(asked, hang_up); }), task);
  }
  EXPECT_THAT(workbench.search(request("algorithm: contraction-hierarchy")),
              HasSubstr(R"("status":"optimal")"));
}

TEST(ExplorerRequest, TakesCommasInACountOnlyBetweenThousands) {
  const std::string search = "graphs: {generator: road}\nalgorithms:\n- algorithm: astar\n  ";
  const ExplorerRequest request =
      read_request(search + "max_expansions: 100,000", nullptr, explorer_registry());
  EXPECT_EQ(request.algorithms[0].options.integer("max_expansions"), 100'000);
  for (const char* bad : {"max_expansions: 10,00", "max_expansions: 0,100", "weight: 1,500"})
    EXPECT_THAT(refusal_of(search + bad), HasSubstr("must be a")) << bad;
}

TEST(PaintedGrid, RefusesRowsThatAreNotAGrid) {
  const auto error = [](const std::string& rows) {
    return testing::input_error([&] {
      const std::string text = "graphs: [{generator: painted, rows: " + rows + "}]";
      load_source(parse_suite(text, "suite", {&explorer_registry()}).graphs[0]);
    });
  };
  EXPECT_THAT(error("[]"), HasSubstr("a list of quoted rows"));
  EXPECT_THAT(error(R"("....")"), HasSubstr("a list of quoted rows"));
  EXPECT_THAT(error(R"(["...", ".."])"), HasSubstr("has 2 cells, but the first has 3"));
  EXPECT_THAT(error(R"([".#"])"), HasSubstr("unknown cell"));
}

}  // namespace
}  // namespace pathlab::detail
