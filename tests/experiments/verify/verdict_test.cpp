#include <gmock/gmock.h>

#include <pathlab/experiments/verify/verdict.hpp>

namespace pathlab::detail {
namespace {

using ::testing::HasSubstr;

// 0 -> 1 -> 2 costs 4, and 0 -> 2 costs 6. Node 3 is on its own.
class Judging : public ::testing::Test {
 protected:
  Verdict verdict_on(std::vector<NodeId> path, Cost cost,
                     const Promise& promise = Promise::optimal()) {
    for (NodeId& node : path) node = node < 4 ? instance.packed_node(node) : node;
    return judge(instance, oracle, {0, 2}, oracle.solve({0, 2}),
                 {Outcome::found, cost * instance.unit(), path}, promise);
  }

  Instance instance{Source{Network{
      .node_count = 4, .arcs = {{0, 1, 9}, {0, 1, 2}, {1, 2, 2}, {0, 2, 6}}, .directed = true}}};
  Oracle oracle{instance.source()};
};

TEST_F(Judging, HoldsACostToItsPromise) {
  EXPECT_EQ(verdict_on({0, 1, 2}, 4).status, Status::optimal);
  EXPECT_EQ(verdict_on({0, 2}, 6).status, Status::wrong);
  EXPECT_EQ(verdict_on({0, 2}, 6, {Fraction{149, 100}}).status, Status::wrong);
  EXPECT_EQ(verdict_on({0, 2}, 6, {Fraction{3, 2}}).status, Status::suboptimal);
  EXPECT_EQ(verdict_on({0, 2}, 6, Promise::nothing("")).status, Status::suboptimal);
}

TEST_F(Judging, ReplaysThePathEvenWhenNothingIsPromised) {
  const Promise nothing = Promise::nothing("");
  EXPECT_THAT(verdict_on({0, 2}, 4, nothing).fault,
              HasSubstr("states cost 4, but its path costs 6"));
  EXPECT_THAT(verdict_on({0, 3, 2}, 4, nothing).fault, HasSubstr("not an arc"));
  EXPECT_THAT(verdict_on({0, 1, 0, 2}, 4, nothing).fault, HasSubstr("not an arc"));
  EXPECT_THAT(verdict_on({0, 99, 2}, 4, nothing).fault, HasSubstr("not an arc"));
  EXPECT_THAT(verdict_on({0, 1}, 2, nothing).fault, HasSubstr("does not lead"));
  EXPECT_THAT(verdict_on({}, 4, nothing).fault, HasSubstr("does not lead"));
}

TEST_F(Judging, BelievesNoPathOnlyIfThereIsNone) {
  EXPECT_EQ(judge(instance, oracle, {0, 3}, oracle.solve({0, 3}), {}, Promise::optimal()).status,
            Status::unreachable);
  EXPECT_EQ(judge(instance, oracle, {0, 2}, oracle.solve({0, 2}), {}, Promise::nothing("")).status,
            Status::wrong);
}

TEST(OracleGrid, CutsNoCornerAndKeepsWaterApart) {
  constexpr Cell land = Cell::land;
  Oracle oracle(Source{GridMap{.width = 3,
                               .height = 2,
                               .cells = {land, Cell::blocked, Cell::water, land, land, Cell::water},
                               .straight = 2,
                               .diagonal = 3}});
  EXPECT_EQ(oracle.solve({0, 4}), 4);
  EXPECT_EQ(oracle.solve({2, 5}), 2);
  EXPECT_EQ(oracle.solve({4, 5}), std::nullopt);
}

}  // namespace
}  // namespace pathlab::detail
