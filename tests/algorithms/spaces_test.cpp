#include <map>
#include <random>

#include <gtest/gtest.h>

#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/algorithms/search/recorder.hpp>
#include <pathlab/algorithms/spaces/deepening/deepening.hpp>
#include <pathlab/algorithms/spaces/fifteen.hpp>
#include <pathlab/algorithms/spaces/patterns/hanoi_patterns.hpp>
#include <pathlab/algorithms/spaces/patterns/pancake_patterns.hpp>

namespace pathlab::spaces {
namespace {

std::vector<Move> moves_of(const Space& space, const State& state) {
  std::vector<Move> moves;
  space.add_moves(state, moves);
  return moves;
}

State walk_from(const Space& space, State state, int steps, std::mt19937& random) {
  while (steps-- > 0) {
    const std::vector<Move> moves = moves_of(space, state);
    state = moves[random() % moves.size()].next;
  }
  return state;
}

// Dijkstra's algorithm over whatever `keep` keeps of a state. `cost` prices each move.
std::map<std::string, Cost> abstract_distances(const Space& space, const State& goal,
                                               const auto& keep, const auto& cost) {
  std::map<std::string, Cost> distances;
  std::multimap<Cost, State> open{{0, goal}};
  for (; !open.empty(); open.erase(open.begin())) {
    const auto& [distance, state] = *open.begin();
    if (!distances.emplace(keep(state), distance).second) continue;
    for (const Move& move : moves_of(space, state))
      open.emplace(distance + cost(state, move), move.next);
  }
  return distances;
}

TEST(StateTable, KeepsEveryStateAndItsNumberAsItGrows) {
  std::mt19937 random(1);
  for (const auto& [length, values] : {std::pair{40, 2}, {33, 3}, {16, 16}, {25, 25}, {120, 256}}) {
    const detail::Packing packing({.length = static_cast<std::size_t>(length), .values = values});
    detail::StateTable<0> table(packing.words());
    std::vector<std::uint64_t> words(packing.words());
    std::vector<State> states(2000, State(length));
    for (State& state : states)
      std::ranges::generate(state, [&, v = values] { return random() % v; });
    for (std::size_t step = 0; step < 2 * states.size(); ++step) {
      const std::size_t index = step % states.size();
      packing.pack(states[index], words.data());
      ASSERT_EQ(table.number(words.data(), table.hash(words.data())), index);
      State unpacked(length);
      packing.unpack(table[index], unpacked);
      ASSERT_EQ(unpacked, states[index]);
    }
  }
}

TEST(Spaces, HaveTheirKnownSizesAndDiameters) {
  const auto survey = [](const Space& space) {
    const auto distances = abstract_distances(space, space.goal(), std::mem_fn(&State::text),
                                              [](const State&, const Move&) { return 1; });
    EXPECT_EQ(distances.size(), space.shape().states);
    return std::ranges::max_element(distances, {}, [](auto& one) { return one.second; })->second;
  };
  EXPECT_EQ(survey(Pancakes(4)), 4);
  EXPECT_EQ(survey(Pancakes(6)), 7);
  EXPECT_EQ(survey(Hanoi(5, 3)), 31);
  EXPECT_EQ(survey(Hanoi(5, 4)), 13);
  EXPECT_EQ(survey(Tiles(3, 2)), 21);
}

TEST(Spaces, ParityTellsWhichBoardsCanBeReached) {
  const Tiles tiles(2, 3);
  const State goal{4, 2, 5, 0, 1, 3};
  const auto reached = abstract_distances(tiles, goal, std::mem_fn(&State::text),
                                          [](const State&, const Move&) { return 1; });
  State state = tiles.goal();
  do {
    ASSERT_EQ(tiles.may_reach(state, goal), reached.contains(state.text())) << state.text();
  } while (std::next_permutation(state.begin(), state.end()));
}

TEST(Spaces, LinearConflictCountsTilesAndNotPairs) {
  const Tiles tiles(3, 3);
  const State reversed_row{0, 1, 2, 5, 4, 3, 6, 7, 8};
  EXPECT_EQ(LinearConflict(tiles, tiles.goal())(reversed_row), 4 + 2 * 2);
  // Tiles 3 and 4 leave, since 5 is the dearest.
  EXPECT_EQ(LinearConflict(Tiles(3, 3, true), tiles.goal())(reversed_row), 16 + 2 * (3 + 4));
}

TEST(Spaces, GapIgnoresTheSmallestPancakes) {
  const State stack{2, 0, 4, 1, 3};
  for (const auto& [ignored, gaps] : {std::pair{0, 5}, {1, 3}, {2, 1}, {5, 0}})
    EXPECT_EQ(Gap(State::in_order(5), ignored)(stack), gaps) << ignored;
}

TEST(Spaces, GapCanIgnoreTheTopOfItsGoal) {
  const State goal{2, 0, 4, 1, 3};
  // The gaps are 0-1, 1-2, 2-3, 3-4 and that of 4 to the plate.
  for (const auto& [ignored, gaps] : {std::pair{0, 5}, {1, 3}, {2, 2}, {5, 1}})
    EXPECT_EQ(Gap(goal, ignored, Gap::Ignoring::top_of_goal)(State::in_order(5)), gaps) << ignored;
}

TEST(Patterns, TileTablesHoldTheLeastDistanceOverTheBlank) {
  std::mt19937 random(2);
  for (const Tiles& tiles : {Tiles(3, 3), Tiles(2, 4, true), Tiles(5, 3, true)}) {
    const detail::Group group = tiles.cells() > 9 ? detail::Group{9, 2} : detail::Group{5, 1, 6};
    const State goal = walk_from(tiles, tiles.goal(), 99, random);
    const auto cells = [&](const State& state) {
      return detail::picked(state.inverse(), group).text();
    };
    const auto with_blank = [&](const State& state) {
      return cells(state) + "," + std::to_string(state.find(0));
    };
    std::map<std::string, Cost> least;
    for (const auto& [key, distance] :
         abstract_distances(tiles, goal, with_blank, [&](const State& state, const Move& move) {
           return std::ranges::count(group, move.next[state.find(0)]) * move.cost;
         })) {
      Cost& known = least.try_emplace(key.substr(0, key.find(',')), distance).first->second;
      known = std::min(known, distance);
    }
    const detail::TilePatterns patterns(tiles, {{group}}, {}, goal);
    State state = goal;
    for (int sample = 0; sample < 500; ++sample, state = walk_from(tiles, state, 9, random))
      ASSERT_EQ(patterns(state), least.at(cells(state))) << state.text();
  }
}

TEST(Patterns, PancakeAndHanoiTablesHoldExactDistances) {
  std::mt19937 random(3);
  const auto one = [](const State&, const Move&) { return 1; };
  const detail::Group group{1, 3, 4};
  const Pancakes pancakes(7);
  const State stack = walk_from(pancakes, pancakes.goal(), 20, random);
  const auto places = [&](const State& state) {
    return detail::picked(state.inverse(), group).text();
  };
  const auto flips = abstract_distances(pancakes, stack, places, one);
  const detail::PancakePatterns of_pancakes({{group}}, stack);
  for (int sample = 0; sample < 200; ++sample) {
    const State state = walk_from(pancakes, stack, 12, random);
    ASSERT_EQ(of_pancakes(state), flips.at(places(state)));
  }
  // Nine disks on three pegs need more moves than a byte can count.
  const Hanoi hanoi(10, 3);
  const detail::HanoiPatterns of_disks(hanoi, {{{0}, {1, 2, 3, 4, 5, 6, 7, 8, 9}}}, hanoi.goal());
  EXPECT_EQ(of_disks(State(10)), 1 + 511);
}

// IDA* as it is usually written.
struct RecursiveIdaStar {
  const Space& space;
  const State& goal;
  const Estimate& estimate;
  Fraction weight;
  Cost next_threshold = 0;
  std::int64_t generated = 0;

  bool descend(const State& state, const State& parent, Cost g, Cost threshold) {
    const Cost key = weight.denominator * g + weight.numerator * estimate(state);
    if (key > threshold) next_threshold = std::min(next_threshold, key);
    if (key > threshold || state == goal) return key <= threshold;
    return std::ranges::any_of(moves_of(space, state), [&](const Move& move) {
      if (move.next == parent) return false;
      ++generated;
      return descend(move.next, state, g + move.cost, threshold);
    });
  }
};

void expect_the_usual_counts(const Space& space, const State& goal, const Estimate& estimate,
                             int steps) {
  std::mt19937 random(4);
  for (const Fraction weight : {Fraction{1, 1}, Fraction{3, 2}, Fraction{100'001, 100'000}}) {
    const State source = walk_from(space, goal, steps, random);
    RecursiveIdaStar usual{space, goal, estimate, weight};
    while (!usual.descend(source, source, 0, std::exchange(usual.next_threshold, infinite_cost))) {
    }
    const auto ours = detail::deepen(space, source, goal, estimate, {}, {.weight = weight});
    std::int64_t generated = 0;
    for (const detail::Iteration& iteration : ours.iterations) generated += iteration.generated;
    EXPECT_EQ(generated, usual.generated) << source.text();
    EXPECT_EQ(ours.path.front(), source);
    EXPECT_EQ(ours.path.back(), goal);
  }
}

TEST(Deepening, EveryStepperGivesTheUsualCounts) {
  std::mt19937 random(5);
  for (const Tiles& tiles : {Tiles(3, 3), Tiles(4, 3, true), Tiles(4, 4), Tiles(5, 5)}) {
    const bool square = !tiles.heavy();
    const State goal = square ? tiles.goal() : walk_from(tiles, tiles.goal(), 50, random);
    const detail::Patterns patterns{{{1, 2, 4}, {3, 6}, {5, 7, 8}}};
    expect_the_usual_counts(tiles, goal, Manhattan(tiles, goal), square ? 30 : 16);
    expect_the_usual_counts(tiles, goal, LinearConflict(tiles, goal), square ? 30 : 16);
    expect_the_usual_counts(tiles, goal,
                            detail::TilePatterns(tiles, patterns, {true, square}, goal),
                            tiles.cells() == 9 ? 40
                            : square           ? 10
                                               : 6);
  }
  const Pancakes pancakes(7);
  const State stack = walk_from(pancakes, pancakes.goal(), 20, random);
  expect_the_usual_counts(pancakes, stack, Gap(stack, 1), 20);
  expect_the_usual_counts(Hanoi(3, 4), State(3), [](const State&) { return 0; }, 20);
}

TEST(SpaceGraph, TheFifteenPuzzlesOwnGraphChangesNoCount) {
  std::mt19937 random(6);
  for (const Tiles& tiles : {Tiles(3, 3), Tiles(4, 3, true), Tiles(4, 4)}) {
    const State goal = walk_from(tiles, tiles.goal(), 30, random);
    const State source = walk_from(tiles, goal, 60, random);
    const auto counts = [&](const auto& graph, const auto& heuristic) {
      Recorder recorder(0);
      recorder.restart(0);
      AStar(graph, heuristic).solve({graph.node_of(source), graph.node_of(goal)}, recorder);
      return recorder.counts();
    };
    const SpaceGraph<> general(tiles);
    const detail::FifteenGraph special(tiles);
    const auto manhattan = [&](const State& target) { return Manhattan(tiles, target); };
    const Counts expected = counts(general, GraphHeuristic(general, manhattan));
    EXPECT_GT(expected.expanded, 10);
    EXPECT_EQ(counts(special, detail::FifteenManhattan(special, tiles)), expected);
  }
}

TEST(SpaceGraph, StopsShortOfItsMemoryLimit) {
  const Pancakes pancakes(12);
  SpaceGraph<> graph(pancakes);
  AStar search(graph);
  graph.limit_memory(400'000, [&] { return search.workspace_bytes(); });
  const State far{5, 2, 7, 0, 9, 4, 11, 6, 1, 8, 3, 10};
  EXPECT_THROW(search.solve({graph.node_of(far), graph.node_of(pancakes.goal())}),
               std::length_error);
  EXPECT_NEAR(graph.bytes() + search.workspace_bytes(), 340'000, 70'000);
}

}  // namespace
}  // namespace pathlab::spaces
