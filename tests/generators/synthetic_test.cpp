#include <cmath>
#include <set>

#include <pathlab/generators/distance_scan.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/structure.hpp>
#include <pathlab/generators/synthetic/geometric.hpp>
#include <pathlab/generators/synthetic/grid.hpp>
#include <pathlab/generators/synthetic/martelli.hpp>
#include <pathlab/generators/synthetic/point_index.hpp>
#include <pathlab/generators/synthetic/road.hpp>
#include <pathlab/tests/generators/sources.hpp>

namespace pathlab::detail {
namespace {

using namespace pathlab::testing;

std::uint64_t checksum(const Source& source) {
  std::uint64_t hash = 14695981039346656037U;
  const auto mix = [&](auto... numbers) {
    ((hash = (hash ^ static_cast<std::uint64_t>(numbers)) * 1099511628211U), ...);
  };
  for_each_arc(source, [&](const Arc& arc) { mix(arc.from, arc.to, arc.cost); });
  for (const SourceQuery& query : random_queries(source, 5, true, 1)) {
    mix(query.ends.source, query.ends.target);
  }
  if (const auto* network = std::get_if<Network>(&source.graph)) {
    for (const Point& point : network->points) mix(point.x, point.y, point.z);
  }
  return hash % 1'000'000'007;
}

// Published results name a generator and a seed, so these change only with a major version.
TEST(Generators, GiveTheSameGraphsOnEveryPlatform) {
  const auto grid = [](GridPattern layout, int terrain) {
    return checksum(generate_grid({60, 45, layout, 0.3, 2, 7, 9, terrain}));
  };
  EXPECT_THAT((std::vector{grid(GridPattern::random, 1), grid(GridPattern::maze, 1),
                           grid(GridPattern::rooms, 9), grid(GridPattern::traps, 1),
                           checksum(generate_geometric({2000, 2, Joining::degree, 8})),
                           checksum(generate_geometric({2000, 3, Joining::nearest, 5})),
                           checksum(generate_road(5000, RoadMetric::distance, 1)),
                           checksum(generate_road(5000, RoadMetric::time, 2))}),
              ElementsAre(163024557, 173070577, 357125686, 25197498, 393201487, 295779525,
                          989250086, 482832079));
}

TEST(Generators, RefuseSizesPastTheLimitsBeforeAllocating) {
  EXPECT_THAT(input_error([] { generate_grid({1 << 20, 1 << 20}); }), HasSubstr("cells"));
  EXPECT_THAT(input_error([] { generate_geometric({1'000'000, 2, Joining::radius, 0.5}); }),
              HasSubstr("more than 2000000000 arcs"));
  EXPECT_THAT(input_error([] { generate_road(1'000'000'000, RoadMetric::time, 1); }),
              HasSubstr("more than 200000000 nodes"));
}

TEST(GridGenerator, BlocksExactlyTheShareAskedFor) {
  const GridRecipe recipe{.width = 40, .height = 25, .obstacles = 0.25};
  EXPECT_EQ(structure_of(generate_grid(recipe)).nodes, 750);
  GridRecipe reseeded = recipe;
  reseeded.seed = 2;
  EXPECT_NE(checksum(generate_grid(recipe)), checksum(generate_grid(reseeded)));
}

TEST(GridGenerator, ANarrowMazeIsATree) {
  const Structure maze = structure_of(generate_grid({31, 21, GridPattern::maze}));
  EXPECT_EQ(maze.components, 1);
  EXPECT_EQ(maze.nodes, 2 * 16 * 11 - 1);
  EXPECT_EQ(maze.arcs, 2 * (maze.nodes - 1));
}

TEST(GridGenerator, WallsLeaveEverySizeConnected) {
  for (const GridPattern layout : {GridPattern::maze, GridPattern::rooms, GridPattern::traps}) {
    const std::uint64_t least = layout == GridPattern::traps ? 7 : 1;
    for (std::uint64_t width = least; width < 24; ++width) {
      for (std::uint64_t height = least; height < 24; height += 3) {
        const auto side = static_cast<std::uint32_t>(1 + (width + height) % 3);
        const Source grid =
            generate_grid({width, height, layout, 0, side, side, side + 2, 1, {}, width});
        ASSERT_EQ(structure_of(grid).components, 1) << width << " x " << height;
      }
    }
  }
}

TEST(GridGenerator, TrapsOpenTowardTheSourcesOfTheirQueries) {
  const Source source =
      generate_grid({.width = 5, .height = 5, .layout = GridPattern::traps, .trap = 3});
  std::string drawing;
  for (const Cell cell : std::get<GridMap>(source.graph).cells)
    drawing += cell == Cell::land ? '.' : '@';
  // clang-format off
  EXPECT_EQ(drawing, "....."
                     ".@@@."
                     "...@."
                     ".@@@."
                     ".....");
  // clang-format on
  ASSERT_EQ(source.queries.size(), 5);
  for (const SourceQuery& query : source.queries) {
    EXPECT_EQ(query.ends.source % 5, 0);
    EXPECT_EQ(query.ends.target % 5, 4);
  }
}

TEST(GridGenerator, TerrainSpansItsFactorsAndKeepsTheWalls) {
  const auto even = std::get<GridMap>(generate_grid({.obstacles = 0.2}).graph);
  const auto hilly = std::get<GridMap>(generate_grid({.obstacles = 0.2, .terrain = 4}).graph);
  EXPECT_EQ(even.cells, hilly.cells);
  EXPECT_THAT(std::set(hilly.terrain.begin(), hilly.terrain.end()), ElementsAre(1, 2, 3, 4));
}

TEST(GridRules, StepsAreEvenFineAndInTheExactRatio) {
  for (const Fraction ratio :
       {Fraction{1, 1}, {3, 2}, {2, 1}, {707, 500}, {707106781, 500000000}}) {
    GridMap map;
    apply_rules(map, {.diagonal = ratio});
    EXPECT_GE(map.straight, 100'000);
    EXPECT_EQ(map.straight % 2 + map.diagonal % 2, 0);
    EXPECT_EQ(map.diagonal * ratio.denominator, map.straight * ratio.numerator);
  }
  GridMap map;
  EXPECT_THAT(input_error([&] { apply_rules(map, {8, Fraction{14142135623, 10000000000}}); }),
              HasSubstr("9 decimals at most"));
}

using EdgeSet = std::multiset<std::tuple<NodeId, NodeId, Cost>>;

EdgeSet edges_by_brute_force(const GeometricRecipe& recipe, const std::vector<Point>& points) {
  const auto length = [&](NodeId from, NodeId to) {
    return std::sqrt(squared_distance(points[from], points[to]));
  };
  const auto reaches = [&](NodeId from, NodeId to) {
    if (recipe.joining == Joining::radius) {
      return length(from, to) <= recipe.amount * geometric_side(recipe.nodes, recipe.dimensions);
    }
    int nearer = 0;
    for (NodeId other = 0; other < points.size(); ++other) {
      nearer += other != from && length(from, other) < length(from, to) ? 1 : 0;
    }
    return nearer < recipe.amount;
  };
  EdgeSet edges;
  for (NodeId to = 0; to < points.size(); ++to) {
    for (NodeId from = 0; from < to; ++from) {
      if (reaches(from, to) || reaches(to, from))
        edges.emplace(from, to, std::ceil(length(from, to)));
    }
  }
  return edges;
}

TEST(GeometricGenerator, EqualsBruteForce) {
  for (const GeometricRecipe& recipe : {GeometricRecipe{400, 2, Joining::radius, 0.1},
                                        {400, 3, Joining::radius, 0.25},
                                        {90, 2, Joining::nearest, 4},
                                        {90, 3, Joining::nearest, 1},
                                        {4, 2, Joining::nearest, 9}}) {
    const auto network = std::get<Network>(generate_geometric(recipe).graph);
    EdgeSet edges;
    for (const auto& [from, to, cost] : network.arcs) {
      edges.emplace(std::min(from, to), std::max(from, to), cost);
    }
    EXPECT_EQ(edges, edges_by_brute_force(recipe, network.points));
  }
}

TEST(GeometricGenerator, MeanDegreeAllowsForTheBorders) {
  for (const int dimensions : {2, 3}) {
    const Source source = generate_geometric({5000, dimensions, Joining::degree, 30});
    EXPECT_NEAR(structure_of(source).mean_degree, 30, 0.5);
  }
  EXPECT_EQ(structure_of(generate_geometric({5, 2, Joining::degree, 10})).arcs, 20);
  EXPECT_EQ(structure_of(generate_geometric({1})).nodes, 1);
}

TEST(PointIndex, SettlesTiesByNumber) {
  std::vector<Point> lattice;
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < 20; ++x) lattice.push_back({1e5 * x, 1e5 * y});
  }
  PointIndex index(lattice);
  for (NodeId node = 20; node < lattice.size(); ++node) {
    ASSERT_EQ(index.nearest(lattice[node], 2).back().node, node - 20);
  }
}

TEST(RoadGenerator, IsStronglyConnectedAtEverySize) {
  for (std::size_t nodes = 2; nodes < 3000; nodes += 1 + nodes / 12) {
    const Structure map = structure_of(generate_road(nodes, RoadMetric::distance, nodes));
    ASSERT_EQ(map.nodes, nodes);
    ASSERT_EQ(map.components, 1) << nodes;
  }
}

TEST(RoadGenerator, HasTheStatisticsOfRealRoads) {
  const Source source = generate_road(10'000, RoadMetric::distance, 3);
  const auto& network = std::get<Network>(source.graph);
  std::vector<int> degrees(network.node_count);
  std::set<std::pair<NodeId, NodeId>> links;
  for (const Arc& arc : network.arcs) {
    ++degrees[arc.from];
    ASSERT_TRUE(links.emplace(arc.from, arc.to).second);
  }
  EXPECT_NEAR(structure_of(source).mean_degree, 2.65, 0.25);
  for (const int other : {1, 2, 4}) {
    EXPECT_GT(std::ranges::count(degrees, 3), std::ranges::count(degrees, other));
  }
  const auto one_way = std::ranges::count_if(
      links, [&](auto link) { return !links.contains({link.second, link.first}); });
  EXPECT_NEAR(static_cast<double>(one_way) / links.size(), 0.06, 0.04);

  std::vector<double> detours;
  DistanceScan scan(source);
  for (const SourceQuery& query : random_queries(source, 51, true, 1)) {
    scan.run(query.ends.source, [&](NodeId node, Cost distance) {
      if (node != query.ends.target) return true;
      const double straight =
          squared_distance(network.points[query.ends.source], network.points[node]);
      detours.push_back(static_cast<double>(distance) / network.unit / std::sqrt(straight));
      return false;
    });
  }
  std::ranges::sort(detours);
  EXPECT_GE(detours.front(), 1);
  EXPECT_NEAR(detours[25], 1.225, 0.125);
}

TEST(RoadGenerator, TheMetricChangesOnlyTheCosts) {
  const auto metres = std::get<Network>(generate_road(8000, RoadMetric::distance, 5).graph);
  const auto seconds = std::get<Network>(generate_road(8000, RoadMetric::time, 5).graph);
  ASSERT_EQ(metres.points, seconds.points);
  ASSERT_EQ(metres.arcs.size(), seconds.arcs.size());
  std::set<long> speeds;
  for (std::size_t index = 0; index < metres.arcs.size(); ++index) {
    const Arc far = metres.arcs[index];
    const Arc slow = seconds.arcs[index];
    ASSERT_EQ(std::pair(far.from, far.to), std::pair(slow.from, slow.to));
    speeds.insert(std::lround(3.6 * far.cost / metres.unit * seconds.unit / slow.cost));
  }
  EXPECT_THAT(speeds, ElementsAre(40, 70, 100));
}

TEST(MartelliGenerator, HasThePublishedOptimumAndAnAdmissibleHeuristic) {
  const Source source = generate_martelli(10);
  const auto distances = all_distances(source);
  EXPECT_EQ(pairs_of(source, source.queries), "10>0");
  EXPECT_EQ(distances[10][0], 529);
  EXPECT_EQ(source.estimates[5], 23);
  for (NodeId node = 0; node <= 10; ++node) EXPECT_LE(source.estimates[node], distances[node][0]);
}

}  // namespace
}  // namespace pathlab::detail
