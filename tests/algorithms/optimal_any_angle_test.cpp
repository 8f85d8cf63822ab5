#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <pathlab/algorithms/any_angle/anya.hpp>
#include <pathlab/algorithms/any_angle/visibility_graph.hpp>
#include <pathlab/algorithms/search/recorder.hpp>
#include <pathlab/tests/algorithms/plain_any_angle.hpp>
#include <pathlab/tests/rounds.hpp>

namespace pathlab::optimal_any_angle {
namespace {

using testing::PlainAnyAngle;

CornerMap drawn(const std::vector<std::string>& rows, bool squeeze) {
  return {static_cast<std::uint32_t>(rows[0].size()), static_cast<std::uint32_t>(rows.size()),
          squeeze, [&](std::uint32_t x, std::uint32_t y) { return rows[y][x] == '.'; }};
}

// Blocked cells come in runs of up to `longest_run`. The first cell is always open.
CornerMap scattered(std::mt19937_64& random, std::uint32_t width, std::uint32_t height,
                    std::uint64_t runs_per_thousand, bool squeeze, unsigned longest_run = 1) {
  std::uint64_t left = 0;
  return {width, height, squeeze, [&](std::uint32_t x, std::uint32_t y) {
            if (left > 0) --left;
            if (left == 0 && random() % 1000 < runs_per_thousand) left = 1 + random() % longest_run;
            return left == 0 || x + y == 0;
          }};
}

std::vector<NodeId> possible_ends(const CornerMap& map) {
  std::vector<NodeId> ends;
  for (NodeId node = 0; node < map.node_count(); ++node) {
    if (map.open(node)) ends.push_back(node);
  }
  return ends;
}

// Calls check(search) for Anya and then for the visibility graph.
void with_both(const CornerMap& map, const Limits& limits, auto&& check) {
  Anya anya(map, limits);
  check(anya);
  const VisibilityGraph graph(map);
  ASSERT_TRUE(graph.complete());
  VisibilitySearch search(graph, limits);
  check(search);
}

bool is_shortest(const PlainAnyAngle& plain, Query query, double length, const Answer& answer) {
  if (length == PlainAnyAngle::no_path) return answer.outcome == Outcome::unreachable;
  if (answer.outcome != Outcome::found) return false;
  for (std::size_t end = 1; end < answer.path.size(); ++end) {
    const NodeId from = answer.path[end - 1];
    if (from == answer.path[end] || !plain.allows(from, answer.path[end])) return false;
    if (end > 1 && plain.is_barred(from)) return false;
  }
  return answer.path.front() == query.source && answer.path.back() == query.target &&
         std::abs(static_cast<double>(answer.cost) - length * CornerMap::unit) < 0.51;
}

// From one random corner to all others.
void compare_with_brute_force(std::mt19937_64& random, const CornerMap& map) {
  const PlainAnyAngle plain(map);
  const std::vector<NodeId> ends = possible_ends(map);
  const NodeId source = ends[random() % ends.size()];
  const std::vector<double> lengths = plain.lengths_from(source);
  with_both(map, {}, [&](auto& search) {
    for (const NodeId target : ends) {
      for (const Query query : {Query{source, target}, Query{target, source}}) {
        ASSERT_TRUE(is_shortest(plain, query, lengths[target], search.solve(query)))
            << "from " << query.source << " to " << query.target;
      }
    }
  });
}

TEST(OptimalAnyAngle, AgreesWithBruteForceOnSmallMaps) {
  std::mt19937_64 random(1);
  for (int round = 0; round < testing::rounds(300) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const auto width = static_cast<std::uint32_t>(1 + random() % 11);
    const auto height = static_cast<std::uint32_t>(1 + random() % 11);
    const std::uint64_t clutter = random() % 450;
    compare_with_brute_force(random, scattered(random, width, height, clutter, round % 2 == 0));
  }
}

TEST(OptimalAnyAngle, AgreesWithBruteForceWhereRunsAreLongerThanAWord) {
  std::mt19937_64 random(2);
  for (int round = 0; round < testing::rounds(4) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    compare_with_brute_force(random, scattered(random, 130, 3, 12, round % 2 == 0, 70));
  }
}

// Only queries that take many expansions come to use landmarks.
TEST(OptimalAnyAngle, LandmarksChangeNoLengthOnLargerMaps) {
  std::mt19937_64 random(3);
  for (int round = 0; round < testing::rounds(8); ++round) {
    const CornerMap map = round < 4 ? scattered(random, 80, 60, 12, round % 2 == 0, 25)
                                    : scattered(random, 48, 48, 25 * round, round % 2 == 0, 5);
    const std::vector<NodeId> ends = possible_ends(map);
    const VisibilityGraph graph(map);
    VisibilitySearch search(graph);
    Anya anya(map);
    for (int asked = 0; asked < 200; ++asked) {
      const Query query{ends[random() % ends.size()], ends[random() % ends.size()]};
      ASSERT_LE(std::abs(search.solve(query).cost - anya.solve(query).cost), 1) << round;
    }
  }
}

TEST(OptimalAnyAngle, AnEndAtAPinchBelongsToItsOwnCell) {
  for (const bool squeeze : {false, true}) {
    const CornerMap map = drawn({"....", "..#.", ".#..", "...."}, squeeze);
    const NodeId pinch = map.node_at(2, 2);
    const NodeId behind = map.node_at(1, 1);
    const Cost around = 4 * CornerMap::unit;
    with_both(map, {}, [&](auto& search) {
      EXPECT_EQ(search.solve({pinch, behind}).cost, squeeze ? CornerMap::diagonal : around);
      EXPECT_EQ(search.solve({behind, pinch}).cost, squeeze ? CornerMap::diagonal : around);
      EXPECT_EQ(search.solve({pinch, map.node_at(3, 3)}).cost, CornerMap::diagonal);
      EXPECT_EQ(search.solve({pinch, pinch}).path.size(), 1U);
    });
  }
}

TEST(OptimalAnyAngle, APathAlongAStaircaseIsOneSegment) {
  const CornerMap map = drawn({".####", "..###", "...##", "....#", "....."}, false);
  with_both(map, {}, [&](auto& search) {
    EXPECT_EQ(search.solve({map.node_at(0, 0), map.node_at(4, 4)}).path.size(), 2U);
  });
}

// One straight line misses the obstacle by a millionth of a cell, and the other cuts off as much.
TEST(OptimalAnyAngle, IsExactOnTheLongestMapAndRefusesALongerOne) {
  constexpr std::uint32_t longest = (1U << 20) - 1;
  constexpr std::uint32_t half = longest / 2 - 1;
  const CornerMap map(3, longest, false,
                      [](std::uint32_t x, std::uint32_t y) { return x != 1 || y != half - 1; });
  Anya anya(map);
  EXPECT_EQ(anya.solve({map.node_at(0, 0), map.node_at(2, 2 * half + 1)}).path.size(), 2U);
  EXPECT_EQ(anya.solve({map.node_at(0, 0), map.node_at(2, 2 * half - 1)}).path.size(), 3U);
  const CornerMap longer(1, longest + 1, false, [](std::uint32_t, std::uint32_t) { return true; });
  EXPECT_THROW(Anya{longer}, std::length_error);
}

// Checks each step against those before it.
struct StepChecker : Listener {
  StepChecker(const CornerMap& corner_map, const PlainAnyAngle& rules, Cost shortest)
      : map(corner_map), plain(rules), optimum(shortest) {}

  void opened(Side, NodeId node, NodeId parent, Cost g, NodeState before) override {
    EXPECT_EQ(before, states[node]);
    if (node != parent) {
      EXPECT_TRUE(plain.allows(parent, node));
      EXPECT_NEAR(g - costs.at(parent), map.distance(parent, node) * CornerMap::unit, 1.01);
    }
    states[node] = NodeState::open;
    costs[node] = g;
  }
  void expanded(Side, NodeId node, Cost g, Bound bound) override {
    EXPECT_EQ(states[node], NodeState::open);
    EXPECT_EQ(g, costs.at(node));
    EXPECT_LE(bound.value - 1, optimum);
    states[node] = NodeState::closed;
  }

  const CornerMap& map;
  const PlainAnyAngle& plain;
  Cost optimum;
  std::map<NodeId, NodeState> states;
  std::map<NodeId, Cost> costs;
};

TEST(OptimalAnyAngle, TellsItsObserverOfEveryStep) {
  std::mt19937_64 random(4);
  for (const bool squeeze : {false, true}) {
    const CornerMap map = scattered(random, 18, 14, 250, squeeze);
    const PlainAnyAngle plain(map);
    const std::vector<NodeId> ends = possible_ends(map);
    Recorder recorder(map.node_count());
    with_both(map, {}, [&](auto& search) {
      for (const NodeId target : ends) {
        const Query query{ends[random() % ends.size()], target};
        const Cost cost = search.solve(query).cost;
        StepChecker checker(map, plain, cost);
        recorder.restart(0, &checker);
        const Answer answer = search.solve(query, recorder);
        EXPECT_EQ(answer.cost, cost);
        for (const NodeId corner : answer.path)
          EXPECT_EQ(checker.states[corner], NodeState::closed);
        EXPECT_GE(recorder.counts().generated + 1, recorder.counts().touched);
        EXPECT_GE(recorder.counts().peak_entries, recorder.counts().peak_open);
      }
    });
  }
}

TEST(OptimalAnyAngle, StopsAtItsLimits) {
  const CornerMap map = drawn({".#...", ".#.#.", ".#.#.", "...#."}, false);
  const Query query{map.node_at(0, 0), map.node_at(4, 3)};
  Recorder recorder(map.node_count());
  // The two ends and the four corners between them.
  for (const std::int64_t most : {1, 5, 6}) {
    with_both(map, {.expansions = most}, [&](auto& search) {
      recorder.restart(0);
      EXPECT_EQ(search.solve(query, recorder).outcome, most < 6 ? Outcome::limit : Outcome::found);
      EXPECT_EQ(recorder.counts().expanded, most);
    });
  }
  with_both(map, {.seconds = 1e-12},
            [&](auto& search) { EXPECT_EQ(search.solve(query).outcome, Outcome::limit); });
}

// Small cluttered maps have graphs of several parts, even within one open region.
TEST(VisibilityGraph, LandmarksNeverOverestimate) {
  std::mt19937_64 random(6);
  for (int round = 0; round < testing::rounds(40); ++round) {
    const CornerMap map = scattered(random, 9, 9, 300, round % 2 == 0);
    const detail::Scanner scanner(map);
    const detail::TurningCorners& corners = scanner.corners();
    if (corners.count() == 0) continue;
    const detail::TautEdges edges = *detail::TautEdges::find(scanner, 10'000);
    const detail::CornerLandmarks landmarks(scanner, edges);
    const detail::Corner target{4, 4};
    std::vector<NodeId> last(3);
    std::vector<double> rest(corners.count(), PlainAnyAngle::no_path);
    for (NodeId& corner : last) {
      corner = static_cast<NodeId>(random() % corners.count());
      rest[corner] = length_between(corners[corner], target);
    }
    for (NodeId step = 0; step < corners.count() * corners.count(); ++step) {
      const NodeId from = step % corners.count();
      edges.for_each(from, [&](NodeId to) {
        rest[from] = std::min(rest[from], length_between(corners[from], corners[to]) + rest[to]);
      });
    }
    const auto aim = landmarks.aim(target, last);
    for (NodeId corner = 0; corner < corners.count(); ++corner)
      ASSERT_LE(landmarks.bound(corner, aim), rest[corner]) << round;
  }
}

TEST(VisibilityGraph, JoinsCornersInALineOnlyToTheirNeighbours) {
  const CornerMap map(40, 40, false, [](std::uint32_t x, std::uint32_t y) { return x >= y; });
  const detail::Scanner scanner(map);
  ASSERT_EQ(scanner.corners().count(), 39U);
  EXPECT_TRUE(detail::TautEdges::find(scanner, 2 * 38).has_value());
  EXPECT_FALSE(detail::TautEdges::find(scanner, 2 * 38 - 1).has_value());
}

TEST(VisibilityGraph, KeepsWithinItsMemoryAndSaysWhenAnyaAnswers) {
  std::mt19937_64 random(5);
  const CornerMap map = scattered(random, 40, 40, 25, false);
  const Query query{map.node_at(0, 0), possible_ends(map).back()};
  const Cost optimum = Anya(map).solve(query).cost;
  const std::size_t packed_map = VisibilityGraph(map, 0).bytes();
  Recorder recorder(map.node_count());
  std::map<bool, int> outcomes;
  for (std::size_t most = 0; most < 80'000; most += 4000) {
    const VisibilityGraph graph(map, most);
    EXPECT_LE(graph.bytes(), packed_map + most);
    recorder.restart(0);
    EXPECT_EQ(VisibilitySearch(graph).solve(query, recorder).cost, optimum);
    EXPECT_EQ(recorder.counters().contains("fallbacks"), !graph.complete());
    ++outcomes[graph.complete()];
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

}  // namespace
}  // namespace pathlab::optimal_any_angle
