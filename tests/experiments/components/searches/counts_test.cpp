#include <gtest/gtest.h>

#include <pathlab/tests/experiments/components/searches/trial.hpp>

namespace pathlab::testing {
namespace {

const std::string geometric = "{generator: geometric, nodes: 1000, queries: {random: 60}}";

TEST(Counts, DoNotDependOnEarlierQueries) {
  Source reversed = source_of(geometric);
  std::ranges::reverse(reversed.queries);
  Trial one(source_of(geometric));
  Trial other(std::move(reversed));
  for (const char* yaml : {"dijkstra", "astar", "{algorithm: astar, queue: batched}", "greedy", "b",
                           "bidirectional-astar", "bhpa", "nba", "mm", "nbs"}) {
    const auto rows = one.run(yaml);
    auto other_rows = other.run(yaml);
    std::ranges::reverse(other_rows);
    for (std::size_t query = 0; query < rows.size(); ++query) {
      ASSERT_EQ(rows[query].expanded, other_rows[query].expanded) << yaml;
      ASSERT_EQ(rows[query].memory_bytes, other_rows[query].memory_bytes) << yaml;
    }
  }
}

TEST(Counts, OfBatchesCallNecessaryWhatAStarDoesAndItsRepeats) {
  Trial trial(source_of(geometric));
  const auto plain = trial.run("astar");
  const auto batched = trial.run("{algorithm: astar, queue: batched}");
  for (std::size_t query = 0; query < plain.size(); ++query) {
    EXPECT_GE(batched[query].necessary, plain[query].necessary);
    EXPECT_LE(batched[query].necessary,
              plain[query].necessary.value() + batched[query].reexpanded.value());
  }
}

}  // namespace
}  // namespace pathlab::testing
