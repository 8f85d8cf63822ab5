#include <cmath>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/experiments/harness.hpp>
#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/runner/measurer.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/verify/audit.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/tests/files.hpp>
#include <pathlab/tests/rounds.hpp>

namespace pathlab::testing {
namespace {

using detail::Status;
using spaces::Rules;
using ::testing::HasSubstr;

// A state is a number. Its estimate is a share of its true distance, and infinite at a dead end.
struct ListedRules : Rules {
  struct Link {
    int from;
    int to;
    double cost;
  };

  std::vector<Problem> problems() const override {
    return {{"0", has_test ? "goal" : std::to_string(*goals.begin()), has_test}};
  }
  void add_moves(const std::string& state, std::vector<Move>& moves) const override {
    for (const Link& link : links) {
      if (link.from == std::stoi(state)) moves.push_back({std::to_string(link.to), link.cost});
    }
  }
  void add_reverse_moves(const std::string& state, std::vector<Move>& moves) const override {
    for (const Link& link : links) {
      if (link.to == std::stoi(state)) moves.push_back({std::to_string(link.from), link.cost});
    }
  }
  bool passes(const std::string& state, const std::string& /*test*/) const override {
    return goals.contains(std::stoi(state));
  }
  Reversal reversal() const override { return claimed; }

  // By Floyd and Warshall.
  void find_distances(int states) {
    distances.assign(states, std::vector(states, HUGE_VAL));
    for (int state = 0; state < states; ++state) distances[state][state] = 0;
    for (const auto& [from, to, cost] : links)
      distances[from][to] = std::min(distances[from][to], cost);
    for (int via = 0; via < states; ++via) {
      for (std::vector<double>& row : distances) {
        for (int to = 0; to < states; ++to)
          row[to] = std::min(row[to], row[via] + distances[via][to]);
      }
    }
  }
  double distance(const std::string& from, const std::string& to) const {
    double least = HUGE_VAL;
    for (const int goal : to == "goal" ? goals : std::set{std::stoi(to)})
      least = std::min(least, distances[std::stoi(from)][goal]);
    return least;
  }

  std::vector<Link> links;
  std::set<int> goals;
  bool has_test = false;
  Reversal claimed = Reversal::none;
  std::vector<std::vector<double>> distances;
};

class OwnRules : public ::testing::Test {
 protected:
  OwnRules() {
    registry_.spaces.push_back(
        {.name = "mine", .rules = [this](const Options&) { return rules_; }});
    registry_.heuristics.push_back(spaces::describe_estimate(
        "share", "", Guarantee::consistent, {{"share", Option::number, "", "1"}},
        [](const Rules& rules, Options& options) {
          return [&listed = dynamic_cast<const ListedRules&>(rules),
                  share = options.number("share")](const std::string& from, const std::string& to) {
            return share * listed.distance(from, to);
          };
        }));
  }

  detail::Suite suite_of(const std::string& algorithms, const std::string& keys = "") const {
    return detail::parse_suite(
        fmt::format("{{graphs: {{space: mine, {}}}, algorithms: [{}]}}", keys, algorithms), "test",
        {&registry_});
  }

  std::vector<detail::RunRow> rows_of(const detail::Suite& suite) {
    const detail::ConfiguredGraph graph(suite.graphs[0], suite.algorithms, registry_);
    const Query query = graph.problem->queries()[0].ends;
    const detail::Optimum optimum = graph.problem->reference_solver()->optimum(query);
    optimum_ = optimum.cost ? static_cast<double>(*optimum.cost) / graph.problem->unit() : HUGE_VAL;
    std::vector<detail::RunRow> rows;
    for (const detail::Configuration& configuration : graph.configurations) {
      Recorder recorder(0);
      detail::Measurer measurer(*graph.problem, detail::Preprocessor().prepare(configuration));
      rows.push_back(measurer.count(query, optimum, recorder));
      measurer.time(query, rows.back());
    }
    return rows;
  }

  ListedRules& draw(std::uint64_t seed, bool has_test, Rules::Reversal reversal) {
    detail::Random random(seed);
    const auto listed = std::make_shared<ListedRules>();
    const int states = 2 + static_cast<int>(random.below(9));
    const auto any_state = [&] { return static_cast<int>(random.below(states)); };
    const double costs[] = {0, 0, 0.1, 0.2, 0.3, 1, 2.5, std::sqrt(2), 1.0 / 3};
    for (auto count = random.below(3 * states); count > 0; --count) {
      const ListedRules::Link link{any_state(), any_state(), costs[random.below(std::size(costs))]};
      listed->links.push_back(link);
      if (reversal == Rules::Reversal::same_moves)
        listed->links.push_back({link.to, link.from, link.cost});
    }
    for (int count = has_test ? 2 : 1; count > 0; --count) listed->goals.insert(any_state());
    listed->has_test = has_test;
    listed->claimed = reversal;
    listed->find_distances(states);
    rules_ = listed;
    return *listed;
  }

  // Every algorithm that runs anywhere, and accepts the last space that was drawn.
  std::string accepting_algorithms() {
    std::string entries =
        "{algorithm: ida-star, table: [1KB, 1MB], heuristic: share}, "
        "{algorithm: astar, heuristic: {type: noisy, base: share}}";
    for (const AlgorithmDescriptor& algorithm : registry_.algorithms) {
      if (algorithm.needs != Need::nothing) continue;
      const bool is_guided = std::ranges::count(algorithm.options, "heuristic", &Option::name) != 0;
      const std::string entry =
          fmt::format("{{algorithm: {}{}}}", algorithm.name,
                      is_guided ? ", heuristic: [zero, {type: share, share: [0.7, 1]}]" : "");
      if (input_error([&] { rows_of(suite_of(entry)); }) == "(no error)") entries += ", " + entry;
    }
    return entries;
  }

  void expect_agreement(bool has_test, Rules::Reversal reversal, std::size_t least_entries,
                        int spaces) {
    draw(0, has_test, reversal);
    const detail::Suite suite = suite_of(accepting_algorithms());
    ASSERT_GE(suite.algorithms.size(), least_entries);
    for (int seed = 1; seed <= spaces; ++seed) {
      const ListedRules& listed = draw(seed, has_test, reversal);
      const double distance = listed.distance("0", listed.problems()[0].goal);
      const std::vector<detail::RunRow> rows = rows_of(suite);
      ASSERT_TRUE(optimum_ == distance || std::abs(optimum_ - distance) < 1e-7) << seed;
      for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::string& id = suite.algorithms[index].id;
        if (id.starts_with("greedy") && rows[index].status == Status::suboptimal) continue;
        ASSERT_EQ(rows[index].status, distance == HUGE_VAL ? Status::unreachable : Status::optimal)
            << id << ", seed " << seed << ": " << rows[index].fault;
      }
    }
  }

  Registry registry_ = built_in_registry();
  std::shared_ptr<const Rules> rules_;
  double optimum_ = 0;
};

TEST_F(OwnRules, EverySearchAgreesWithBoostOnOneWayMovesAndGoalTests) {
  expect_agreement(true, Rules::Reversal::none, 37, rounds(200));
}

TEST_F(OwnRules, EverySearchAgreesWithBoostGivenReverseMoves) {
  expect_agreement(false, Rules::Reversal::listed, 56, rounds(60));
  expect_agreement(false, Rules::Reversal::same_moves, 56, rounds(60));
}

TEST_F(OwnRules, BackwardSearchesAreRefusedWithWhatIsLacking) {
  const auto refusal = [&](const char* entry) {
    return input_error([&] { rows_of(suite_of(entry)); });
  };
  for (const char* entry :
       {"mm", "{algorithm: astar, reverse: true}", "{algorithm: astar, lower_bound: true}"}) {
    draw(1, false, Rules::Reversal::none);
    EXPECT_THAT(refusal(entry), HasSubstr("needs reverse moves"));
    draw(1, true, Rules::Reversal::same_moves);
    EXPECT_THAT(refusal(entry), HasSubstr("needs a single goal"));
  }
}

TEST_F(OwnRules, AGoalTestCountsAsItsOneGoalDoes) {
  const detail::Suite suite =
      suite_of("dijkstra, {algorithm: [astar, ida-star], heuristic: share}");
  for (int seed = 1; seed <= 30; ++seed) {
    ListedRules& listed = draw(seed, false, Rules::Reversal::none);
    const std::vector<detail::RunRow> to_state = rows_of(suite);
    listed.has_test = true;
    const std::vector<detail::RunRow> to_test = rows_of(suite);
    for (std::size_t index = 0; index < to_state.size(); ++index) {
      EXPECT_EQ(to_test[index].expanded, to_state[index].expanded);
      EXPECT_EQ(to_test[index].generated, to_state[index].generated);
      EXPECT_EQ(to_test[index].path_edges, to_state[index].path_edges);
    }
  }
}

TEST_F(OwnRules, AFalseClaimOfReversibilityFailsWithOrWithoutBoost) {
  ListedRules& listed = draw(1, false, Rules::Reversal::same_moves);
  listed.links = {{0, 1, 1}, {1, 0, 1}, {1, 2, 1}, {2, 1, 3}};
  listed.goals = {2};
  for (const char* keys : {"", "max_states: 0"}) {
    for (const detail::RunRow& row :
         rows_of(suite_of("astar, bidirectional-dijkstra, rbfs", keys))) {
      EXPECT_EQ(row.status, Status::failed);
      EXPECT_THAT(row.fault, HasSubstr("has no opposite move"));
    }
  }
}

// A state is a word, and a move adds a letter.
struct Words : Rules {
  std::vector<Problem> problems() const override { return {{"", goal}}; }
  void add_moves(const std::string& state, std::vector<Move>& moves) const override {
    if (state == "bad") throw std::runtime_error("a bad word");
    for (const char letter : letters) moves.push_back({state + letter, 0.5});
  }

  std::string letters = "abc";
  std::string goal = "cbacbacba";
};

TEST_F(OwnRules, DepthFirstSearchesForgetStatesAndFitWhereAStarDoesNot) {
  rules_ = std::make_shared<Words>();
  const std::vector<detail::RunRow> rows =
      rows_of(suite_of("{algorithm: [astar, ida-star, rbfs, bts], max_memory: 1MB}, {algorithm: "
                       "ida-star, table: 10KB, max_memory: 1MB}",
                       "max_states: 100"));
  EXPECT_EQ(rows[0].limit, "max_memory");
  for (const detail::RunRow& row : std::span(rows).subspan(1)) {
    EXPECT_EQ(row.status, Status::unproven) << row.fault;
    EXPECT_EQ(row.path_edges, 9);
    EXPECT_GT(row.generated, 20'000);
  }
}

// Numbers go up for ever, and from 1 a dear move leads to -1, a dead end.
struct Endless : Rules {
  std::vector<Problem> problems() const override { return {{"0", "-1"}}; }
  void add_moves(const std::string& state, std::vector<Move>& moves) const override {
    if (state == "1") moves.push_back({"-1", cost});
    if (state != "-1") moves.push_back({std::to_string(std::stoi(state) + 1), 1});
  }

  double cost = 0;
};

TEST_F(OwnRules, ASampledAuditTrustsOnlyDistancesThatNoUnseenPathCouldBeat) {
  for (const auto& [cost, known] : {std::pair{5.0, 2}, {200'000.0, 0}}) {
    const auto endless = std::make_shared<Endless>();
    endless->cost = cost;
    rules_ = endless;
    const detail::Suite suite = suite_of("astar", "max_states: 0");
    const detail::ConfiguredGraph graph(suite.graphs[0], suite.algorithms, registry_);
    const auto auditor = graph.problem->auditor(forward);
    auditor->aim(graph.problem->queries()[0].ends.target);
    AnyHeuristic zero;
    auditor->estimate(zero, {});
    EXPECT_EQ(auditor->audit(nullptr).accuracy_count, known);
    EXPECT_THAT(auditor->coverage(), HasSubstr("a sample"));
  }
}

TEST_F(OwnRules, AnExceptionIsTheCauseOfARow) {
  const auto words = std::make_shared<Words>();
  words->letters = "abd";
  rules_ = words;
  const detail::RunRow row = rows_of(suite_of("astar")).front();
  EXPECT_EQ(row.status, Status::failed);
  EXPECT_THAT(row.fault, HasSubstr("threw 'a bad word' for the state 'bad'"));
}

}  // namespace
}  // namespace pathlab::testing
