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

}  // namespace
}  // namespace pathlab::testing
