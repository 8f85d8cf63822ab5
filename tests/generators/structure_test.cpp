#include <bit>
#include <map>

#include <pathlab/generators/components.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/queries/listed.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/structure.hpp>
#include <pathlab/generators/synthetic/grid.hpp>
#include <pathlab/generators/synthetic/martelli.hpp>
#include <pathlab/tests/generators/sources.hpp>

namespace pathlab::detail {
namespace {

using namespace pathlab::testing;

// Directed, undirected or a grid, with at least one edge between different nodes.
Source small_random_source(std::uint64_t seed) {
  if (seed % 3 == 0) return generate_grid({5, 4, GridPattern::random, 0.4, 1, 1, 3, 3, {}, seed});
  Random random(seed);
  Network network{
      .node_count = 2 + random.below(14), .arcs = {{0, 1, 1}}, .directed = seed % 3 == 1};
  const auto node = [&] { return static_cast<NodeId>(random.below(network.node_count)); };
  for (auto left = random.below(2 * network.node_count); left > 0; --left) {
    network.arcs.push_back({node(), node(), static_cast<Cost>(random.below(6))});
  }
  return {.graph = network};
}

// 1 -> 2 <-> 3 -> 4, and 5 alone.
Source two_way_middle() {
  return {.graph = Network{.node_count = 5,
                           .arcs = {{0, 1, 1}, {1, 2, 2}, {2, 1, 3}, {2, 3, 4}},
                           .directed = true,
                           .points = {{1}, {2}, {3}, {4}, {5}}}};
}

TEST(Components, EqualMutualReachability) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Source source = small_random_source(seed);
    const auto distances = all_distances(source);
    const auto [of_node, sizes] = components_of(source);
    for (NodeId from = 0; from < distances.size(); ++from) {
      if (!is_open(source, from)) continue;
      ASSERT_EQ(sizes[of_node[from]], std::ranges::count(of_node, of_node[from]));
      for (NodeId to = 0; to < distances.size(); ++to) {
        const bool mutual = std::max(distances[from][to], distances[to][from]) != infinite_cost;
        ASSERT_EQ(of_node[from] == of_node[to], mutual) << "seed " << seed;
      }
    }
  }
}

TEST(Structure, CountsArcsThatLeaveOpenNodes) {
  const Structure network = structure_of(two_way_middle());
  EXPECT_THAT(network, ::testing::FieldsAre(5, 4, 0, 0.8, 2, 4, 2));
  constexpr Cell x = Cell::blocked, o = Cell::land, w = Cell::water;
  const Source grid{.graph = GridMap{4, 2, {o, o, o, w, o, o, x, w}}};
  EXPECT_THAT(structure_of(grid), ::testing::FieldsAre(7, 16, 1, 16.0 / 7, 4, 2, 5));
}

TEST(LargestComponent, KeepsNamesPointsAndTheQueriesThatRemain) {
  Source source = two_way_middle();
  source.queries = {{{2, 1}}, {{0, 1}}};
  source.estimates = {1, 0, 3, 0, 0};
  keep_largest_component(source);
  EXPECT_EQ(edges_of(source), "2>3 2, 3>2 3");
  EXPECT_THAT(std::get<Network>(source.graph).points, ElementsAre(Point{2}, Point{3}));
  EXPECT_EQ(pairs_of(source, source.queries), "3>2");
  EXPECT_THAT(source.estimates, ElementsAre(0, 3));
  EXPECT_THAT(source.notes, ElementsAre(HasSubstr("2 nodes, dropping 3"), HasSubstr("1 of")));

  EXPECT_EQ(pairs_of(source, resolve_queries(source, {{"1", "2"}, {"2", "3"}})), "2>3");
  EXPECT_THAT(source.notes.back(), HasSubstr("left out 1 of 2 queries"));
  EXPECT_THAT(input_error([&] { resolve_queries(source, {{"1", "2"}}); }),
              HasSubstr("every query"));
  EXPECT_THAT(input_error([&] { resolve_queries(source, {{"9", "2"}}); }), HasSubstr("node '9'"));
}

TEST(LargestComponent, DropsEstimatesWhoseTargetIsGone) {
  Source source = generate_martelli(4);
  keep_largest_component(source);
  EXPECT_TRUE(source.estimates.empty() && source.queries.empty());
}

TEST(LargestComponent, BlocksTheOtherCellsOfAGrid) {
  Source grid = generate_grid({30, 30, GridPattern::random, 0.45});
  const Structure before = structure_of(grid);
  keep_largest_component(grid);
  EXPECT_GT(before.components, 1);
  EXPECT_EQ(structure_of(grid).components, 1);
  EXPECT_EQ(structure_of(grid).nodes, before.largest_component);
}

TEST(RandomQueries, AreConnectedDistinctAndExtendEachOther) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Source source = small_random_source(seed);
    const auto distances = all_distances(source);
    const auto queries = random_queries(source, 20, true, seed);
    for (const SourceQuery& query : queries) {
      ASSERT_NE(query.ends.source, query.ends.target);
      ASSERT_NE(distances[query.ends.source][query.ends.target], infinite_cost) << seed;
    }
    ASSERT_EQ(random_queries(source, 7, true, seed).back().ends, queries[6].ends);
  }
}

TEST(RandomQueries, MakeEveryAllowedPairEquallyLikely) {
  const auto expect_even = [](const Source& source, bool connected, std::size_t pairs) {
    std::map<std::pair<NodeId, NodeId>, int> counts;
    for (const SourceQuery& query : random_queries(source, 1000 * pairs, connected, 1)) {
      ++counts[{query.ends.source, query.ends.target}];
    }
    EXPECT_EQ(counts.size(), pairs);
    for (const auto& [pair, count] : counts) EXPECT_NEAR(count, 1000, 130);
  };
  expect_even(two_way_middle(), true, 7);
  expect_even(two_way_middle(), false, 20);
  expect_even({.graph = Network{5, {{0, 2, 1}, {2, 4, 1}, {1, 3, 1}}}}, true, 8);
}

TEST(RandomQueries, FindTheOnlyConnectedPairOrSayThatThereIsNone) {
  Source source{.graph = Network{5000, {{7, 7, 1}, {41, 9, 1}}, true}};
  EXPECT_EQ(pairs_of(source, random_queries(source, 2, true, 1)), "42>10 42>10");
  std::get<Network>(source.graph).arcs.pop_back();
  EXPECT_THAT(input_error([&] { random_queries(source, 1, true, 1); }),
              HasSubstr("connected: false"));
  const Source walls = generate_grid({3, 3, GridPattern::random, 1});
  EXPECT_THAT(input_error([&] { random_queries(walls, 1, false, 1); }),
              HasSubstr("two open nodes"));
}

TEST(RankQueries, TargetsHaveTheirRankByTrueDistance) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Source source = small_random_source(seed);
    const auto queries = rank_queries(source, 1, seed);
    const std::vector<Cost> distances = all_distances(source)[queries.at(0).ends.source];
    std::vector<Cost> sorted = distances;
    std::erase(sorted, infinite_cost);
    std::ranges::sort(sorted);
    ASSERT_EQ(queries.size(), std::bit_width(sorted.size()) - 1);
    for (const SourceQuery& query : queries) {
      ASSERT_EQ(distances[query.ends.target], sorted[(1U << query.rank.value()) - 1]) << seed;
    }
  }
}

TEST(SampledQueries, KeepTheirOrder) {
  std::vector<SourceQuery> all(100);
  for (NodeId node = 0; node < 100; ++node) all[node].ends = {node, 0};
  const auto sample = sample_queries(all, 10, 1);
  ASSERT_EQ(sample.size(), 10);
  for (std::size_t index = 1; index < sample.size(); ++index) {
    EXPECT_LT(sample[index - 1].ends.source, sample[index].ends.source);
  }
  EXPECT_GT(sample.back().ends.source, 9);
  EXPECT_EQ(sample_queries(all, 500, 1).size(), 100);
}

}  // namespace
}  // namespace pathlab::detail
