#include <gmock/gmock.h>

#include <pathlab/experiments/components/spaces/planner.hpp>
#include <pathlab/experiments/kit.hpp>
#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/runner/measurer.hpp>
#include <pathlab/tests/algorithms/best_first.hpp>
#include <pathlab/tests/files.hpp>

namespace pathlab::testing {
namespace {

// One number from 0 to 199. A step costs 2, and a jump of ten 5, which may be `one_way`.
struct NumberLine : spaces::Space {
  bool one_way = false;

  spaces::Shape shape() const override {
    return {.length = 1, .values = 200, .states = 200, .cheapest = 2, .dearest = 5};
  }
  void add_moves(const spaces::State& state, std::vector<spaces::Move>& moves) const override {
    for (const int change : {1, -1, 10, -10}) {
      const int next = state[0] + change;
      if (next < 0 || next >= 200 || (one_way && change == -10)) continue;
      moves.push_back({{static_cast<std::uint8_t>(next)}, std::abs(change) == 1 ? 2 : 5});
    }
  }
};

std::vector<detail::RunRow> rows_on_line(bool one_way) {
  Registry registry = built_in_registry();
  registry.spaces.push_back({.name = "line", .make = [=](const Options&) {
                               auto line = std::make_shared<NumberLine>();
                               line->one_way = one_way;
                               return line;
                             }});
  registry.algorithms.push_back(
      spaces::also_on_spaces<BestFirst>({"mine", "", "", kit::search_options({"heuristic"})}));
  const detail::Suite suite = detail::parse_suite(
      "{graphs: {space: line, queries: {pairs: [[3, 192]]}}, algorithms: [mine, astar, mm, nbs]}",
      "test", {&registry});
  const detail::ConfiguredGraph graph(suite.graphs[0], suite.algorithms, registry);
  const Query query = graph.problem->queries()[0].ends;
  const detail::Optimum optimum = graph.problem->reference_solver()->optimum(query);
  std::vector<detail::RunRow> rows;
  for (const detail::Configuration& configuration : graph.configurations) {
    Recorder recorder(0);
    detail::Measurer measurer(*graph.problem, detail::Preprocessor().prepare(configuration));
    rows.push_back(measurer.count(query, optimum, recorder));
    measurer.time(query, rows.back());
  }
  return rows;
}

TEST(OwnSpace, IsSearchedByBuiltInAlgorithmsAndOnesOwn) {
  for (const detail::RunRow& row : rows_on_line(false)) {
    EXPECT_EQ(row.status, detail::Status::optimal) << row.fault;
    EXPECT_EQ(row.cost, 19 * 5 + 2);
  }
}

TEST(OwnSpace, IsRefusedIfAMoveHasNoOpposite) {
  EXPECT_THAT(input_error([] { rows_on_line(true); }),
              ::testing::HasSubstr("has no opposite move"));
}

// Two numbers count from 0 to 9,999 in steps of one. Far from the goal, 9,000 may also jump to
// 8,000.
struct LongLine : spaces::Space {
  bool has_jump = false;

  static spaces::State of(int number) {
    return {static_cast<std::uint8_t>(number / 100), static_cast<std::uint8_t>(number % 100)};
  }
  spaces::Shape shape() const override { return {.length = 2, .values = 100}; }
  void add_moves(const spaces::State& state, std::vector<spaces::Move>& moves) const override {
    const int number = 100 * state[0] + state[1];
    if (number > 0) moves.push_back({of(number - 1)});
    if (number < 9999) moves.push_back({of(number + 1)});
    if (has_jump && number == 9000) moves.push_back({of(8000)});
  }
};

TEST(OwnSpace, IsNotTakenAtItsWord) {
  const auto line = std::make_shared<LongLine>();
  Registry registry = built_in_registry();
  const auto make = [=](const Options&) { return std::shared_ptr<const spaces::Space>(line); };
  registry.spaces.push_back({.name = "line", .make = make});
  const detail::Suite suite = detail::parse_suite(
      "{graphs: {space: line, queries: {pairs: [[95 0, 0 1]]}}, algorithms: [dijkstra, ida-star]}",
      "test", {&registry});
  const detail::ConfiguredGraph graph(suite.graphs[0], suite.algorithms, registry);
  const Query query = graph.problem->queries()[0].ends;
  EXPECT_EQ(graph.problem->reference_solver()->optimum(query).cost, 9499);

  // Boost's listing meets the jump, and so does a search whose path leads away from it.
  line->has_jump = true;
  const auto names_the_jump = ::testing::HasSubstr("from '90 0' to '80 0' has no opposite move");
  EXPECT_THAT(input_error([&] { detail::ConfiguredGraph(suite.graphs[0], {}, registry); }),
              names_the_jump);
  for (const detail::Configuration& configuration : graph.configurations) {
    Recorder recorder(0);
    detail::Measurer measurer(*graph.problem, detail::Preprocessor().prepare(configuration));
    const detail::SpaceInstance& states = *graph.instance().space();
    const Query near{states.node_of(LongLine::of(8995)), states.node_of(LongLine::of(8980))};
    EXPECT_THAT(input_error([&] { measurer.count(near, {}, recorder); }), names_the_jump);
  }
}

}  // namespace
}  // namespace pathlab::testing
