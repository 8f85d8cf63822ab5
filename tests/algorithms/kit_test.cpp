#include <random>

#include <gtest/gtest.h>

#include <pathlab/algorithms/graph/flat_graph.hpp>
#include <pathlab/algorithms/heuristics/landmarks.hpp>
#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/algorithms/search/recorder.hpp>
#include <pathlab/tests/algorithms/best_first.hpp>

// Uses only what is public, as a user's search does.
namespace pathlab::testing {
namespace {

// Node 0 reaches 1 directly for 5, or through 2 for 2. Node 3 lies beyond 1, and 4 is apart.
FlatGraph<> detour() {
  return {5, std::vector<Arc>{{0, 1, 5}, {0, 2, 1}, {2, 1, 1}, {1, 3, 1}}, true};
}

// A frontier on that graph whose keys are g, and which expands the nodes that it is told to.
struct Stepper {
  Stepper(Side side, NodeId start, const SearchOptions& options = {})
      : frontier(graph, side, ZeroHeuristic{}, options) {
    frontier.start(start, observer);
    expand(start);
  }
  void expand(NodeId node) {
    frontier.expand(node, frontier.close(node), observer,
                    [&](NodeId next, Cost g) { frontier.queue().push(g, g, next); });
  }

  FlatGraph<> graph = detour();
  Unobserved observer;
  kit::Frontier<FlatGraph<>> frontier;
};

std::vector<NodeId> nodes_of(const Answer& answer) {
  return {answer.path.begin(), answer.path.end()};
}

TEST(Kit, MakesASearchThatCountsAsAStarDoes) {
  std::mt19937_64 random(1);
  const auto node = [&] { return static_cast<NodeId>(random() % 40); };
  for (int round = 0; round < 50; ++round) {
    std::vector<Arc> arcs(100);
    for (Arc& arc : arcs) arc = {node(), node(), static_cast<Cost>(random() % 9)};
    const FlatGraph<> graph(40, arcs, true);
    const Landmarks landmarks(graph, {.count = 3, .one_per_node = true});
    const SearchOptions options{.weight = {2 + round % 2, 2}, .reopen = true};
    const Query query{node(), node()};
    Recorder ours(40);
    Recorder theirs(40);
    ours.restart(5);
    theirs.restart(5);
    ASSERT_EQ(BestFirst(graph, landmarks, options).solve(query, theirs).cost,
              AStar(graph, landmarks, options).solve(query, ours).cost);
    ASSERT_EQ(theirs.counts(), ours.counts());
  }
}

TEST(Kit, PassesOverTheEntriesOfNodesThatWereClosedElsewhere) {
  Stepper search(forward, 0);
  EXPECT_EQ(search.frontier.best().node, 2U);
  search.frontier.close(2);
  EXPECT_EQ(search.frontier.queue().top().node, 2U);
  EXPECT_EQ(search.frontier.best().node, 1U);
  search.frontier.close(1);
  EXPECT_FALSE(search.frontier.best());
  EXPECT_EQ(search.frontier.open_count(), 0U);
}

TEST(Kit, RequeuesEachOpenNodeOnce) {
  Stepper search(forward, 0);
  search.expand(2);
  std::vector<std::pair<NodeId, Cost>> requeued;
  search.frontier.requeue(search.frontier.queue(), [&](NodeId node, Cost g) {
    requeued.emplace_back(node, g);
    search.frontier.queue().push(-7, g, node);
  });
  EXPECT_EQ(requeued, (std::vector<std::pair<NodeId, Cost>>{{1, 2}}));
  EXPECT_EQ(search.frontier.best().key, -7);
  EXPECT_EQ(search.frontier.parent(1), 2U);
}

TEST(Kit, StatesThePathsOwnCostAfterAReopening) {
  Stepper search(forward, 0, {.reopen = true});
  search.expand(1);
  search.expand(2);
  EXPECT_EQ(search.frontier.g(3), 6);
  EXPECT_EQ(search.frontier.answer(3).cost, 3);
}

TEST(Kit, JoinsTwoSidesFromEither) {
  Stepper from_source(forward, 0);
  Stepper from_target(backward, 3);
  from_source.expand(2);
  for (const Answer& answer : {from_source.frontier.answer(1, from_target.frontier),
                               from_target.frontier.answer(1, from_source.frontier)}) {
    EXPECT_EQ(answer.cost, 3);
    EXPECT_EQ(nodes_of(answer), (std::vector<NodeId>{0, 2, 1, 3}));
  }
}

TEST(Kit, OrdersRealKeys) {
  const double infinity = std::numeric_limits<double>::infinity();
  const std::vector<double> rising{-infinity, -2.5, -1e-300, 0, 0.1, 3, infinity};
  kit::Queue queue;
  for (const NodeId node : {3, 6, 0, 5, 1, 4, 2}) queue.push(kit::real_key(rising[node]), 0, node);
  for (NodeId node = 0; node < rising.size(); ++node, queue.pop())
    ASSERT_EQ(queue.top().node, node);
  EXPECT_FALSE(queue.top());
}

TEST(Kit, ForgetsLabelsAndValuesBetweenQueries) {
  kit::Labels labels(detour());
  EXPECT_EQ(labels.state(1), NodeState::fresh);
  labels.open(0, 0, 0);
  labels.open(1, 5, 0);
  labels.close(1);
  EXPECT_EQ(labels.state(1), NodeState::closed);
  EXPECT_TRUE(labels.improves(1, 4));
  EXPECT_FALSE(labels.improves(1, 5));
  labels.reset();
  EXPECT_EQ(labels.state(1), NodeState::fresh);

  kit::NodeMap<int> rounds;
  rounds.set(1000, 7);
  EXPECT_EQ(rounds.get(1000), 7);
  EXPECT_EQ(rounds.get(2000), 0);
  rounds.clear();
  EXPECT_EQ(rounds.get(1000), 0);
}

}  // namespace
}  // namespace pathlab::testing
