#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include <pathlab/algorithms/graph/flat_graph.hpp>
#include <pathlab/algorithms/search/depth_first/graph_tree.hpp>
#include <pathlab/algorithms/search/recorder.hpp>
#include <pathlab/algorithms/spaces/deepening/deepening.hpp>
#include <pathlab/tests/rounds.hpp>

namespace pathlab::depth_first_test {
namespace {

using detail::TreeMethod;

// The smallest table has two slots, and so loses nearly every entry.
std::vector<TreeMethod> methods() {
  return {{TreeMethod::ida_star}, {TreeMethod::ida_star, 60},      {TreeMethod::ida_star, 200},
          {TreeMethod::bts},      {TreeMethod::ida_star, 1 << 20}, {TreeMethod::rbfs}};
}

struct Listed {
  std::vector<Cost> estimates;

  static void aim(NodeId /*goal*/, Side /*side*/) {}
  Cost operator()(NodeId node) const { return estimates[node]; }
};

struct Counted {
  Outcome outcome;
  Cost cost;
  Counts counts;
};

Counted search(const std::vector<Arc>& arcs, const Listed& heuristic, NodeId target,
               const TreeMethod& method, const SearchOptions& options = {}) {
  const FlatGraph<> graph(heuristic.estimates.size(), arcs, true);
  Recorder recorder(graph.node_count());
  recorder.restart(0);
  detail::TreeSearch tree_search(graph, heuristic, options, method);
  const Answer answer = tree_search.solve({0, target}, recorder);
  return {answer.outcome, answer.cost, recorder.counts()};
}

TEST(DepthFirst, IsOptimalWithFreeCyclesDeadEndsAndLostEntries) {
  std::mt19937 random(1);
  for (int round = 0; round < testing::rounds(3000); ++round) {
    constexpr NodeId nodes = 9;
    std::vector<Arc> arcs(10 + random() % 16);
    for (Arc& arc : arcs) {
      arc = {NodeId(random() % nodes), NodeId(random() % nodes),
             Cost(random() % 3 == 0 ? 0 : random() % (round % 2 == 0 ? 4 : 1000))};
    }
    std::vector<Cost> distances(nodes, 1'000'000);
    distances.back() = 0;
    for (NodeId sweep = 0; sweep < nodes; ++sweep) {
      for (const Arc& arc : arcs)
        distances[arc.from] = std::min(distances[arc.from], arc.cost + distances[arc.to]);
    }
    Listed heuristic{distances};
    for (Cost& estimate : heuristic.estimates) estimate = estimate * Cost(random() % 4) / 3;
    const Cost optimum = distances[0] == 1'000'000 ? infinite_cost : distances[0];
    for (const TreeMethod& method : methods()) {
      const Counted found = search(arcs, heuristic, nodes - 1, method, {.limits = {1'000'000}});
      ASSERT_NE(found.outcome, Outcome::limit) << round;
      ASSERT_EQ(found.cost, optimum) << round << " " << method.name << " " << method.table_bytes;
    }
  }
}

// A binary tree with the given costs, whose last leaf is the goal.
std::vector<Arc> binary_tree(NodeId nodes, const auto& draw_cost) {
  std::vector<Arc> arcs;
  arcs.reserve(nodes);
  for (NodeId node = 1; node < nodes; ++node) arcs.push_back({(node - 1) / 2, node, draw_cost()});
  return arcs;
}

TEST(DepthFirst, BtsIsIdaStarWhileTheWorkDoublesAndFarBetterWhenItDoesNot) {
  constexpr NodeId nodes = 1023;
  std::mt19937 random(2);
  const auto expanded = [](const std::vector<Arc>& arcs, TreeMethod::Name name) {
    return search(arcs, {std::vector<Cost>(nodes)}, nodes - 1, {name}).counts.expanded;
  };
  const auto even = binary_tree(nodes, [] { return 1; });
  EXPECT_EQ(expanded(even, TreeMethod::bts), expanded(even, TreeMethod::ida_star));
  const auto uneven = binary_tree(nodes, [&] { return Cost(1'000'000 + random() % 100'000); });
  EXPECT_LT(20 * expanded(uneven, TreeMethod::bts), expanded(uneven, TreeMethod::ida_star));
}

TEST(DepthFirst, RbfsMeetsNewNodesBestFirstAndHandsValuesDown) {
  struct Order : Unobserved {
    std::vector<NodeId> nodes;
    void expanded(Side /*side*/, NodeId node, Cost /*g*/, Bound /*bound*/) {
      nodes.push_back(node);
    }
  } order;
  // Node 1 is given up with the value 5, which its children 3 and 4 inherit on the way back. So 3
  // is not given up again for its sibling, though its child 5 has the higher g.
  const std::vector<Arc> arcs{{0, 1, 1}, {0, 2, 4}, {1, 4, 2}, {1, 3, 1},
                              {3, 5, 3}, {4, 6, 6}, {2, 6, 6}};
  const FlatGraph<> graph(7, arcs, true);
  detail::TreeSearch rbfs(graph, Listed{std::vector<Cost>(7)}, {}, {TreeMethod::rbfs});
  EXPECT_EQ(rbfs.solve({0, 5}, order).cost, 5);
  EXPECT_EQ(order.nodes, (std::vector<NodeId>{0, 1, 3, 4, 2, 1, 3, 5}));
}

TEST(DepthFirst, APathMayBeDeeperThanTheCallStack) {
  constexpr NodeId nodes = 50'000;
  std::vector<Arc> arcs;
  arcs.reserve(nodes);
  for (NodeId node = 1; node < nodes; ++node) arcs.push_back({node - 1, node, 1});
  Listed perfect{std::vector<Cost>(nodes)};
  std::iota(perfect.estimates.rbegin(), perfect.estimates.rend(), 0);
  EXPECT_EQ(search(arcs, perfect, nodes - 1, {TreeMethod::rbfs}).counts.expanded, nodes);
}

// Two rings of five states, with no move between them.
struct Rings : spaces::Space {
  spaces::Shape shape() const override { return {.length = 2, .values = 5}; }
  void add_moves(const spaces::State& state, std::vector<spaces::Move>& moves) const override {
    for (const int step : {1, 4})
      moves.push_back({{state[0], static_cast<std::uint8_t>((state[1] + step) % 5)}});
  }
};

TEST(DepthFirst, FindsOutThatAUsersSpaceHasNoPath) {
  const spaces::Estimate zero = [](const spaces::State&) { return 0; };
  for (const TreeMethod& method : methods()) {
    const auto toward = [&](const spaces::State& goal) {
      return detail::deepen(Rings(), {0, 0}, goal, zero, method, {.limits = {10'000}});
    };
    EXPECT_EQ(toward({1, 0}).outcome, Outcome::unreachable);
    EXPECT_EQ(toward({0, 3}).cost, 2);
  }
}

}  // namespace
}  // namespace pathlab::depth_first_test
