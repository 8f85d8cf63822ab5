#include <map>
#include <random>
#include <set>
#include <sstream>

#include <gtest/gtest.h>

#include <pathlab/algorithms/graph/flat_graph.hpp>
#include <pathlab/algorithms/indexes/indexes.hpp>
#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/tests/rounds.hpp>

namespace pathlab::indexes {
namespace {

// The answer has Dijkstra's cost, and is a simple path of the graph with that cost.
template <Graph G>
::testing::AssertionResult is_shortest(const G& graph, Query query, const Answer& answer) {
  const Cost optimum = AStar<G>(graph).solve(query).cost;
  const std::set<NodeId> distinct(answer.path.begin(), answer.path.end());
  if (answer.cost == optimum &&
      (optimum == infinite_cost ||
       (answer.path.front() == query.source && answer.path.back() == query.target &&
        path_cost(graph, answer.path) == optimum && distinct.size() == answer.path.size()))) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "from " << query.source << " to " << query.target
                                       << ": cost " << answer.cost << ", optimum " << optimum;
}

TEST(ShortQueue, PopsTheLeastKeyAndOfThoseTheLatest) {
  std::mt19937_64 random(1);
  detail::ShortQueue queue;
  for (const int bits : {0, 3, 10, 40, 58}) {
    queue.clear();
    std::set<std::pair<Cost, std::int64_t>> expected;
    for (NodeId step = 0; step < 6000; ++step) {
      const bool filling = step % 2000 < 1100;
      if (expected.empty() || random() % 4 < (filling ? 3U : 1U)) {
        const auto key = static_cast<Cost>(random() % (std::uint64_t{1} << bits));
        queue.push({key, step});
        expected.emplace(key, -std::int64_t{step});
      } else {
        ASSERT_EQ(queue.pop().node, -expected.begin()->second) << bits;
        expected.erase(expected.begin());
      }
      ASSERT_EQ(queue.size(), expected.size());
    }
  }
}

// Blocks of wall and of water, on a map whose long side may take several words to scan.
GridMap blotched_map(std::mt19937_64& random) {
  GridMap map{.width = static_cast<std::uint32_t>(1 + random() % 150),
              .height = static_cast<std::uint32_t>(1 + random() % 14)};
  if (random() % 2 == 0) map.width = map.height + random() % 9;
  if (random() % 2 == 0) std::swap(map.width, map.height);
  map.cells.assign(std::size_t{map.width} * map.height, Cell::land);
  const std::size_t side = 1 + random() % 4;
  for (std::size_t left = map.cells.size() / (3 * side * side) >> random() % 6; left > 0; --left) {
    const Cell kind = random() % 4 == 0 ? Cell::water : Cell::blocked;
    const std::size_t corner = random() % map.cells.size();
    for (std::size_t cell = 0; cell < side * side; ++cell)
      map.cells[(corner + cell / side * map.width + cell % side) % map.cells.size()] = kind;
  }
  map.straight = 10;
  map.diagonal = std::array{10, 14, 15, 20}[random() % 4];
  return map;
}

TEST(JumpPointSearch, IsOptimalWithWaterAndAnyDiagonal) {
  std::mt19937_64 random(1);
  for (int round = 0; round < testing::rounds(300); ++round) {
    const GridMap map = blotched_map(random);
    const Grid grid(map);
    const JumpScanner scanner(grid);
    const JumpTable table(grid);
    JumpPointSearch scanning(grid, scanner, map.straight, map.diagonal);
    JumpPointSearch looking_up(grid, table, map.straight, map.diagonal);
    const auto any_cell = [&] {
      const std::size_t cell = random() % map.cells.size();
      return grid.layout().node_at(cell % map.width, cell / map.width);
    };
    for (int asked = 0; asked < 5; ++asked) {
      const Query query{any_cell(), any_cell()};
      ASSERT_TRUE(is_shortest(grid, query, scanning.solve(query))) << "diagonal " << map.diagonal;
      ASSERT_TRUE(is_shortest(grid, query, looking_up.solve(query))) << "round " << round;
    }
  }
}

TEST(JumpTable, SplitsAJumpThatIsTooLongToStore) {
  GridMap map{.width = 70'000, .height = 2};
  map.cells.assign(map.width, Cell::land);
  map.cells.resize(2 * std::size_t{map.width}, Cell::blocked);
  map.cells.back() = Cell::land;
  const Grid grid(map);
  const JumpTable table(grid);
  JumpPointSearch search(grid, table, map.straight, map.diagonal);
  const Answer answer =
      search.solve({grid.layout().node_at(0, 0), grid.layout().node_at(69'999, 1)});
  EXPECT_EQ(answer.cost, 70'000 * map.straight);
  EXPECT_EQ(answer.path.size(), 70'001U);
}

// Costs below 3 give zeros and ties; loops and parallel arcs come by chance.
FlatGraph<> tangled_graph(std::mt19937_64& random, NodeId nodes, std::size_t arcs_each) {
  const std::uint64_t costs = random() % 2 == 0 ? 3 : 1000;
  std::vector<Arc> arcs(arcs_each * nodes);
  for (Arc& arc : arcs) {
    arc = {static_cast<NodeId>(random() % nodes), static_cast<NodeId>(random() % nodes),
           static_cast<Cost>(random() % costs)};
  }
  return {nodes, arcs, random() % 2 == 0};
}

void expect_shortest_paths(const FlatGraph<>& graph, const Hierarchy& hierarchy) {
  std::mt19937_64 random(graph.arc_count());
  HierarchySearch search(hierarchy);
  for (int asked = 0; asked < 10; ++asked) {
    const Query query{static_cast<NodeId>(random() % graph.node_count()),
                      static_cast<NodeId>(random() % graph.node_count())};
    ASSERT_TRUE(is_shortest(graph, query, search.solve(query)));
  }
}

std::string bytes_of(const Hierarchy& hierarchy) {
  std::ostringstream stream;
  hierarchy.write(stream);
  return stream.str();
}

TEST(Hierarchy, IsRightWithZerosLoopsAndParallelArcs) {
  std::mt19937_64 random(1);
  for (int round = 0; round < testing::rounds(150) && !HasFailure(); ++round) {
    const FlatGraph<> graph = tangled_graph(random, 1 + random() % 60, 1 + round % 3);
    const Hierarchy hierarchy(graph);
    EXPECT_EQ(hierarchy.core_size(), 0U);
    expect_shortest_paths(graph, hierarchy);
  }
}

TEST(Hierarchy, UnpacksShortcutsThatAreTooLongToSpellOut) {
  for (const bool directed : {false, true}) {
    std::vector<Arc> ring;
    ring.reserve(500);
    for (NodeId node = 0; node < 500; ++node)
      ring.push_back({node, (node + 1) % 500, 1 + node % 7});
    const FlatGraph<> graph(ring.size(), ring, directed);
    expect_shortest_paths(graph, Hierarchy(graph));
  }
}

TEST(Hierarchy, IsTheSameOnAnyNumberOfThreadsAndWhenReadBack) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 4; ++round) {
    const FlatGraph<> graph = tangled_graph(random, 300, 2);
    const std::string bytes = bytes_of(Hierarchy(graph));
    EXPECT_TRUE(bytes_of(Hierarchy(graph, {.jobs = 3})) == bytes);
    std::istringstream stream(bytes);
    expect_shortest_paths(graph, Hierarchy(stream));
  }
}

TEST(Hierarchy, LeavesACoreWhenTheEffortIsSpent) {
  std::mt19937_64 random(3);
  for (int round = 0; round < testing::rounds(6); ++round) {
    const FlatGraph<> graph = tangled_graph(random, 300, 4);
    const Hierarchy hierarchy(graph, {.effort = 10});
    EXPECT_GT(hierarchy.core_size(), 0U);
    EXPECT_LT(hierarchy.core_size(), graph.node_count());
    expect_shortest_paths(graph, hierarchy);
  }
}

TEST(Hierarchy, LeavesAHubUntilLast) {
  std::vector<Arc> star;
  for (NodeId leaf = 1; leaf < 20'000; ++leaf) star.push_back({0, leaf, leaf});
  const Hierarchy hierarchy(FlatGraph<>(20'000, star, false));
  EXPECT_EQ(hierarchy.rank_of(0), 19'999U);
  EXPECT_EQ(hierarchy.link_count(), star.size());
}

}  // namespace
}  // namespace pathlab::indexes
