#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/algorithms/any_angle/line_of_sight.hpp>
#include <pathlab/algorithms/any_angle/taut_path.hpp>
#include <pathlab/experiments/verify/any_angle_oracle.hpp>
#include <pathlab/generators/synthetic/small_map.hpp>
#include <pathlab/tests/experiments/components/searches/trial.hpp>
#include <pathlab/tests/rounds.hpp>

namespace pathlab::testing {
namespace {

using detail::MapCorner;
using detail::PlainSegments;
using detail::random_small_map;
using detail::Status;
using ::testing::HasSubstr;
using Corners = std::vector<MapCorner>;

// There are pinches at 2,2 and at 3,2, and only the first is the corner of an open cell.
Source pinched_map(bool squeeze) {
  return source_of(fmt::format(
      R"({{generator: painted, moves: any, squeeze: {}, rows: ["......", "..@...", ".@.@..", "...@.."]}})",
      squeeze));
}

TEST(AnyAngleReplay, FollowsTheCompetitionsRules) {
  struct Case {
    Corners path;
    std::string fault;
    bool only_squeezes = false;
  };
  const Case cases[] = {
      {{{0, 0}, {5, 0}}, ""},                         // along the edge of the map
      {{{0, 1}, {5, 1}}, ""},                         // along a wall
      {{{0, 2}, {4, 0}}, ""},                         // through a convex corner
      {{{2, 2}, {2, 3}, {0, 3}}, ""},                 // from a pinch, by its own cell
      {{{1, 1}, {2, 2}, {1, 2}}, ""},                 // into a pinch and back
      {{{0, 0}, {6, 0}, {6, 4}, {5, 3}}, ""},         // by corners that have no cell
      {{{0, 0}, {5, 2}}, "blocked"},                  // through a cell
      {{{0, 3}, {5, 3}}, "blocked"},                  // between two that share an edge
      {{{2, 3}, {2, 4}, {5, 4}, {5, 3}}, "blocked"},  // between one and the edge of the map
      {{{0, 0}, {0, 0}, {1, 0}}, "twice"},
      {{{1, 1}, {3, 3}, {2, 3}}, "blocked", true},
      {{{2, 0}, {2, 3}}, "blocked", true},
      {{{4, 1}, {2, 3}}, "blocked", true},
      {{{1, 1}, {2, 2}, {2, 3}}, "touch at 2,2", true},
      {{{4, 1}, {3, 2}, {2, 3}}, "touch at 3,2", true},
      {{{2, 2}, {0, 0}}, "touch at 2,2", true},
      {{{0, 0}, {2, 2}}, "touch at 2,2", true},
  };
  for (const bool squeeze : {false, true}) {
    const Source source = pinched_map(squeeze);
    const PlainSegments rules(std::get<GridMap>(source.graph));
    for (const Case& one : cases) {
      const std::string fault = rules.fault_of(one.path);
      if (one.fault.empty() || (squeeze && one.only_squeezes)) {
        EXPECT_EQ(fault, "") << &one - cases;
      } else {
        EXPECT_THAT(fault, HasSubstr(one.fault)) << &one - cases;
      }
    }
  }
}

// Dijkstra's algorithm over all corners, with every segment of up to `reach` columns and rows.
double plain_distance(const GridMap& map, Query query, std::int64_t reach) {
  const PlainSegments rules(map);
  const MapCorner source{query.source % map.width, query.source / map.width};
  const MapCorner target{query.target % map.width, query.target / map.width};
  std::vector<std::pair<double, MapCorner>> waiting;
  for (std::int64_t y = 0; y <= map.height; ++y) {
    for (std::int64_t x = 0; x <= map.width; ++x)
      waiting.push_back({MapCorner{x, y} == source ? 0 : INFINITY, {x, y}});
  }
  for (;;) {
    const auto first = std::ranges::min_element(waiting, {}, &std::pair<double, MapCorner>::first);
    const auto [distance, from] = *first;
    if (from == target || std::isinf(distance)) return distance;
    waiting.erase(first);
    for (auto& [best, to] : waiting) {
      const auto [x, y] = to - from;
      if (std::max(std::abs(x), std::abs(y)) <= reach && distance + std::hypot(x, y) < best &&
          rules.is_clear(from, to) && rules.may_end(from, to - from) &&
          rules.may_end(to, from - to))
        best = distance + std::hypot(x, y);
    }
  }
}

void expect_length(std::optional<Cost> cost, double length) {
  ASSERT_EQ(cost.has_value(), std::isfinite(length));
  if (!cost) return;
  ASSERT_NEAR(static_cast<double>(*cost), length * CornerMap::unit, 0.51);
}

TEST(AnyAngleOracle, AgreesWithASearchOverAllCorners) {
  for (int seed = 0; seed < rounds(400); ++seed) {
    const Source source = random_small_map(seed, 70, seed % 2 == 1);
    Trial trial(source);
    for (std::size_t query = 0; query < source.queries.size(); ++query) {
      SCOPED_TRACE(seed);
      expect_length(
          trial.solver->optimum(trial.problem->queries()[query].ends).cost,
          plain_distance(std::get<GridMap>(source.graph), source.queries[query].ends, 70));
    }
  }
}

// They promise nothing there, so the verdicts alone would not show a longer path.
TEST(CornerSearches, FindTheShortestPathAlongEightDirections) {
  for (int seed = 0; seed < rounds(60); ++seed) {
    const Source source = random_small_map(seed, 70, seed % 2 == 1);
    Trial trial(source);
    std::vector<double> lengths;
    lengths.reserve(source.queries.size());
    for (const SourceQuery& query : source.queries)
      lengths.push_back(plain_distance(std::get<GridMap>(source.graph), query.ends, 1));
    for (const char* algorithm :
         {"dijkstra", "astar", "bidirectional-astar", "nbs", "contraction-hierarchy", "boost-astar",
          "{algorithm: astar, heuristic: landmarks}", "{algorithm: astar, queue: batched}"}) {
      SCOPED_TRACE(fmt::format("{} {}", algorithm, seed));
      const auto rows = trial.run(algorithm);
      for (std::size_t query = 0; query < rows.size(); ++query) {
        ASSERT_EQ(rows[query].fault, "");
        expect_length(rows[query].cost, lengths[query]);
      }
    }
  }
}

TEST(LineOfSight, IsWhatTheReplayAllowsBetweenTwoEnds) {
  for (int seed = 0; seed < rounds(100); ++seed) {
    const Instance instance(random_small_map(seed, 50, seed % 2 == 1));
    const CornerMap& map = *instance.corners();
    const PlainSegments rules(std::get<GridMap>(instance.source().graph));
    Corners open;
    for (NodeId node = 0; node < map.node_count(); ++node) {
      if (map.open(node)) open.push_back({map.position(node)[0], map.position(node)[1]});
    }
    for (const MapCorner from : open) {
      for (const MapCorner to : open) {
        ASSERT_EQ(sees(map, map.node_at(from.x, from.y), map.node_at(to.x, to.y)),
                  from == to || rules.fault_of(Corners{from, to}).empty())
            << seed;
      }
    }
  }
}

TEST(Smoothing, PullsAPathAgainstTheObstaclesThatItPasses) {
  const CornerMap map(9, 5, false, [](auto x, auto y) { return y < 2 || y > 3 || x < 3 || x > 5; });
  const auto nodes = [&](const Corners& corners) {
    std::vector<NodeId> path;
    path.reserve(corners.size());
    for (const auto [x, y] : corners) path.push_back(map.node_at(x, y));
    return path;
  };
  // No corner of this path can be left out, and the shortest path is on the other side.
  TautPath taut(map);
  const auto pulled = taut.pull(nodes({{0, 4}, {4, 0}, {8, 4}}));
  EXPECT_EQ(std::vector(pulled.begin(), pulled.end()), nodes({{0, 4}, {3, 2}, {6, 2}, {8, 4}}));
}

TEST(Smoothing, IsValidAndNeverLonger) {
  int shorter = 0;
  for (int seed = 0; seed < rounds(300); ++seed) {
    Trial trial(random_small_map(seed, 150, seed % 2 == 1));
    const auto plain = trial.run("greedy");
    const auto smooth = trial.run("{algorithm: greedy, smooth: true}");
    for (std::size_t query = 0; query < plain.size(); ++query) {
      ASSERT_EQ(smooth[query].fault, "") << seed;
      ASSERT_LE(smooth[query].cost, plain[query].cost) << seed;
      shorter += smooth[query].cost < plain[query].cost ? 1 : 0;
    }
  }
  EXPECT_GT(shorter, rounds(300));
}

TEST(ThetaStar, GoesStraightOverOpenGroundAndCountsItsChecks) {
  Trial trial(
      source_of("{generator: grid, width: 30, obstacles: 0, moves: any, queries: {pairs: [[[0, 0], "
                "[29, 11]]]}}"));
  const auto eager = trial.run("theta-star").front();
  const auto lazy = trial.run("lazy-theta-star").front();
  EXPECT_EQ(eager.status, Status::optimal);
  EXPECT_EQ(lazy.status, Status::optimal);
  EXPECT_EQ(lazy.counters.at("sight_checks"), lazy.expanded);
  EXPECT_GT(eager.counters.at("sight_checks"), eager.expanded);
  EXPECT_EQ(trial.run("astar").front().status, Status::suboptimal);
  EXPECT_EQ(trial.run("{algorithm: theta-star, max_expansions: 5}").front().status, Status::limit);
}

TEST(AnyAngleVerdict, AllowsOneUnitAndNoMore) {
  const Trial trial(pinched_map(false));
  const auto status = [&](Cost stated, Cost replayed, const Promise& promise = Promise::optimal()) {
    return trial.problem
        ->judge({0, 1}, {Outcome::found, stated}, {replayed}, {detail::Reference::boost, 1000},
                promise)
        .status;
  };
  EXPECT_EQ(status(999, 1000), Status::optimal);
  EXPECT_EQ(status(1001, 1001), Status::optimal);
  EXPECT_EQ(status(1002, 1002), Status::wrong);
  EXPECT_EQ(status(998, 998), Status::wrong);
  EXPECT_EQ(status(1000, 1002), Status::wrong);
  EXPECT_EQ(status(1002, 1002, Promise::nothing("")), Status::suboptimal);
}

}  // namespace
}  // namespace pathlab::testing
