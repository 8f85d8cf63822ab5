#include <cmath>
#include <numbers>

#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/tests/generators/sources.hpp>

namespace pathlab::detail {
namespace {

using namespace pathlab::testing;

// Whether a scenario's length matches that of a path with these numbers of moves.
bool listed_length_matches(const std::string& listed, int straight, int diagonal) {
  const Scratch scratch;
  Source grid = read_map(scratch.write("m.map", "height 1\nwidth 2\nmap\n.."));
  const ListedQuery query =
      read_scenario(scratch.write("s.scen", "0 m.map 2 1 0 0 1 0 " + listed), grid).at(0);
  return std::abs(straight + diagonal * std::numbers::sqrt2 - query.cost.value()) <=
         query.tolerance;
}

TEST(ListedLengths, AllowForARootOfTwoInSinglePrecision) {
  EXPECT_TRUE(listed_length_matches("314.764", 179, 96));  // 314.764502
  EXPECT_TRUE(listed_length_matches("68.8822", 1, 48));    // 68.882251
  EXPECT_FALSE(listed_length_matches("314.763", 179, 96));
  EXPECT_FALSE(listed_length_matches("68.8821", 1, 48));
  EXPECT_FALSE(listed_length_matches("314.76449966", 179, 96));
}

TEST(ListedLengths, ToABlockedCellShowThatTheMapIsAnother) {
  const Scratch scratch;
  Source grid = read_map(scratch.write("m.map", "height 1\nwidth 2\nmap\n.@"));
  read_scenario(scratch.write("s.scen", "0 m.map 2 1 0 0 1 0 1\n0 m.map 2 1 1 0 0 0 0"), grid);
  EXPECT_THAT(grid.notes, Contains(HasSubstr("for 1 row with a blocked end")));
}

}  // namespace
}  // namespace pathlab::detail
