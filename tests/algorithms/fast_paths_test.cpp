#include <map>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include <pathlab/algorithms/graph/flat_graph.hpp>
#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/algorithms/search/bhpa.hpp>
#include <pathlab/algorithms/search/bidirectional_astar.hpp>
#include <pathlab/algorithms/search/grid_astar.hpp>
#include <pathlab/algorithms/search/grid_bidirectional.hpp>
#include <pathlab/algorithms/search/mm.hpp>
#include <pathlab/algorithms/search/nba.hpp>
#include <pathlab/algorithms/search/nbs.hpp>
#include <pathlab/tests/algorithms/random_graphs.hpp>
#include <pathlab/tests/rounds.hpp>

// A textbook loop vouches for the kit on its heap and its buckets, and the kit on its heap for the
// grid queue and for the two-sided searches on buckets.
namespace pathlab::testing {
namespace {

using kit::GridKey;

struct EveryStep : Unobserved {
  std::vector<std::array<Cost, 5>> steps;
  std::vector<NodeId> expansions;

  void opened(Side side, NodeId node, NodeId parent, Cost g, NodeState before) {
    steps.push_back({side, node, g, parent, static_cast<Cost>(before)});
  }
  void expanded(Side side, NodeId node, Cost g, Bound bound) {
    const Cost common = std::gcd(bound.value, bound.scale);
    steps.push_back({side, node, g, bound.value / common, -bound.scale / common});
    expansions.push_back(node);
  }
  void generated(Side side, std::size_t successors) {
    steps.push_back({side, -1, static_cast<Cost>(successors)});
  }
  void met(NodeId node, Cost cost) { steps.push_back({-1, node, cost}); }
};

// Also holds the timed pass, which is compiled apart, to the same answer.
void expect_same_steps(auto&& fast, auto&& plain, const std::vector<Query>& queries) {
  for (const Query query : queries) {
    EveryStep seen;
    EveryStep expected;
    const Answer answer = plain.solve(query, expected);
    ASSERT_EQ(fast.solve(query, seen).outcome, answer.outcome);
    ASSERT_TRUE(seen.steps == expected.steps);
    const Answer timed = fast.solve(query);
    ASSERT_EQ(timed.cost, answer.cost);
    ASSERT_TRUE(std::ranges::equal(timed.path, answer.path));
  }
}

// A* from the standard library alone. A node may have several entries, as in the kit.
std::vector<NodeId> textbook_expansions(const Graph auto& graph, auto h, Query query,
                                        const SearchOptions& options) {
  std::set<std::tuple<Cost, Cost, int, NodeId>> queue;
  std::map<NodeId, Cost> costs;
  std::set<NodeId> closed;
  std::vector<NodeId> expansions;
  int pushes = 0;
  const auto open = [&](NodeId node, Cost g) {
    const Ties ties = options.ties;
    costs[node] = g;
    closed.erase(node);
    ++pushes;
    queue.emplace(options.weight.denominator * g + options.weight.numerator * h(node),
                  ties == Ties::high_g  ? -g
                  : ties == Ties::low_g ? g
                                        : 0,
                  ties == Ties::fifo ? pushes : -pushes, node);
  };
  h.aim(query.target, forward);
  open(query.source, 0);
  while (!queue.empty() && !closed.contains(query.target)) {
    const NodeId node = std::get<NodeId>(queue.extract(queue.begin()).value());
    if (!closed.insert(node).second) continue;
    expansions.push_back(node);
    graph.for_each_arc(forward, node, [&](NodeId next, Cost cost) {
      if (node == query.target || (closed.contains(next) && !options.reopen)) return;
      if (!costs.contains(next) || costs[node] + cost < costs[next]) open(next, costs[node] + cost);
    });
  }
  return expansions;
}

struct GridCase {
  GridCase(std::mt19937_64& random, int round, bool with_terrain)
      : map(drawn_map(random, round % 10 == 0 ? 70 : 4 + round % 20, with_terrain)), grid(map) {
    const Cost full_diagonal = map.moves == 4 ? 2 * map.straight : map.diagonal;
    h = {grid.layout(), map.straight, random() % 4 == 0 ? map.straight : full_diagonal};
    for (Query& query : queries) query = random_query(random, grid, map.width);
  }

  static GridMap drawn_map(std::mt19937_64& random, std::uint32_t side, bool with_terrain) {
    GridMap drawn = random_map(random, side, random() % 35);
    drawn.moves = random() % 4 == 0 ? 4 : 8;
    if (random() % 2 == 0)
      drawn.diagonal = drawn.straight * static_cast<Cost>(2 + random() % 3) / 2;
    drawn.terrain.resize(with_terrain ? drawn.cells.size() : 0);
    for (Cost& factor : drawn.terrain) factor = 1 + random() % 3;
    return drawn;
  }

  GridMap map;
  Grid grid;
  GridDistance h{grid.layout(), 0, 0};
  std::vector<Query> queries = std::vector<Query>(3);
};

SearchOptions any_options(std::mt19937_64& random) {
  constexpr std::array<Fraction, 5> weights{{{1, 1}, {2, 3}, {11, 10}, {3, 2}, {5, 1}}};
  return {.weight = weights[random() % weights.size()],
          .ties = static_cast<Ties::Rule>(random() % 4),
          .reopen = random() % 2 == 0};
}

SearchOptions on_heap(SearchOptions options) {
  options.queue = QueueKind::heap;
  return options;
}

// Far from consistent, so that keys rise and fall.
struct Erratic {
  void aim(NodeId /*goal*/, Side /*side*/) {}
  Cost operator()(NodeId node) const { return node * 2654435761U % 300; }
};

TEST(FastPaths, AStarExpandsAsTheTextbookLoopDoesOnEitherQueue) {
  std::mt19937_64 random(5);
  for (int round = 0; round < rounds(100); ++round) {
    const SearchOptions options = any_options(random);
    const auto compare = [&](const auto& graph, const auto& h, Query query) {
      const std::vector<NodeId> expected = textbook_expansions(graph, h, query, options);
      for (const SearchOptions& tried : {options, on_heap(options)}) {
        EveryStep seen;
        AStar(graph, h, tried).solve(query, seen);
        ASSERT_TRUE(seen.expansions == expected) << "round " << round;
      }
    };
    const GridCase one(random, round, round % 3 == 0);
    compare(one.grid, one.h, one.queries[0]);
    compare(FlatGraph<>(300, random_arcs(random, 300, 1200), true), Erratic{}, {0, 1});
  }
}

TEST(FastPaths, TwoSidedSearchesTakeTheSameStepsOnEitherQueue) {
  std::mt19937_64 random(6);
  for (int round = 0; round < rounds(60); ++round) {
    SCOPED_TRACE(round);
    const GridCase one(random, round, round % 3 == 0);
    const SearchOptions options = any_options(random);
    const auto compare = [&]<template <class...> class Search>(auto own) {
      using Typed = Search<Grid, GridDistance>;
      expect_same_steps(Typed(one.grid, one.h, options, own),
                        Typed(one.grid, one.h, on_heap(options), own), one.queries);
    };
    const auto direction = static_cast<Direction>(round % 2);
    compare.operator()<BidirectionalAStar>(direction);
    compare.operator()<Bhpa>(direction);
    compare.operator()<Nba>(direction);
    compare.operator()<Mm>(round % 2 == 0);
    compare.operator()<Nbs>(round % 2 == 0);
  }
}

TEST(FastPaths, TheGridQueueTakesTheStepsOfTheHeap) {
  std::mt19937_64 random(7);
  for (int round = 0; round < rounds(120); ++round) {
    SCOPED_TRACE(round);
    const GridCase one(random, round, false);
    const auto& [map, grid, h, queries] = one;
    const SearchOptions options{.weight = random() % 4 == 0 ? Fraction{2, 3} : Fraction{},
                                .ties = random() % 3 == 0 ? Ties::lifo : Ties::high_g,
                                .limits = {round % 7 == 0 ? 30 : 100'000}};
    const SearchOptions plain = on_heap(options);
    ASSERT_TRUE(GridAStar<Grid>::Frontier::suits(grid, h, options));
    ASSERT_TRUE(GridBidirectional<>::Frontier::suits(grid, h, options));

    const Side side = random() % 2 == 0 ? forward : backward;
    const auto compare_one_sided = [&]<class G>(const G& graph) {
      expect_same_steps(GridAStar<G>(graph, one.h, options, side), AStar(graph, one.h, plain, side),
                        one.queries);
      expect_same_steps(GridAStar<G, GridKey::g>(graph, one.h, options, side),
                        AStar(graph, ZeroHeuristic{}, plain, side), one.queries);
    };
    compare_one_sided(grid);
    if (map.moves == 8 && map.diagonal % map.straight != 0) compare_one_sided(CanonicalGrid(grid));

    const auto direction = static_cast<Direction>(random() % 2);
    expect_same_steps(GridBidirectional<>(grid, h, options, direction),
                      BidirectionalAStar(grid, h, plain, direction), queries);
    expect_same_steps(GridBidirectional<GridKey::g>(grid, h, options, direction),
                      BidirectionalAStar(grid, ZeroHeuristic{}, plain, direction), queries);
  }
}

TEST(FastPaths, TheGridQueueIsNotUsedWhereKeysCanFallOrStepsVary) {
  std::mt19937_64 random(8);
  GridMap map = random_map(random, 4, 0);
  const Grid grid(map);
  const GridDistance octile(grid.layout(), map.straight, map.diagonal);
  const GridDistance manhattan(grid.layout(), map.straight, 2 * map.straight);
  map.terrain.assign(map.cells.size(), 2);
  for (const auto suits :
       {GridAStar<Grid>::Frontier::suits, GridBidirectional<>::Frontier::suits}) {
    EXPECT_FALSE(suits(grid, octile, {.weight = {11, 10}}));
    EXPECT_FALSE(suits(grid, octile, {.ties = Ties::fifo}));
    EXPECT_FALSE(suits(grid, manhattan, {}));
    EXPECT_FALSE(suits(Grid(map), octile, {}));
  }
}

}  // namespace
}  // namespace pathlab::testing
