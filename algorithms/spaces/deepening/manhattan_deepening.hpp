#pragma once

#include <vector>

#include <pathlab/algorithms/spaces/deepening/puzzle_tree.hpp>
#include <pathlab/algorithms/spaces/tile_estimates.hpp>

namespace pathlab::detail {

// IDA* (see search/depth_first/) for the classic case: sliding tiles on up to 16 cells, with
// the Manhattan distance. A node is two words, and a move adds a number from a table to each. To
// avoid branches, every node has three moves. Where the board has fewer, the others are dummies
// whose keys are far beyond the threshold.
class ManhattanDeepening {
 public:
  // Within these limits, keys and depths fit their bits.
  static bool suits(const spaces::Tiles& tiles, Fraction weight) {
    return tiles.cells() <= most_cells && weight.numerator + weight.denominator < 1 << 16 &&
           weight.value() <= 100;
  }

  ManhattanDeepening(const spaces::Tiles& tiles, const spaces::Manhattan& manhattan,
                     Fraction weight, const spaces::State& source, const spaces::State& goal)
      : tiles_(tiles),
        weight_(weight),
        first_key_(weight.numerator * manhattan(source)),
        root_{packed(source),
              junction_at(spaces::Tiles::blank(source), spaces::Tiles::blank(source))},
        goal_(packed(goal)) {
    for (int blank = 0; blank < tiles.cells(); ++blank) add_junctions(manhattan, blank);
  }

  Deepened solve(const Limits& limits) {
    Deepened result;
    Budget budget(limits);
    for (Cost threshold = first_key_; result.outcome == Outcome::unreachable;)
      threshold = iterate(threshold, budget, result);
    return result;
  }

  // One depth-first search. Returns the next threshold.
  [[gnu::noinline]] Cost iterate(Cost threshold, Budget& budget, Deepened& result) {
    const auto deepest = static_cast<std::size_t>(threshold / weight_.denominator);
    stack_.resize(3 * deepest + 8);
    path_.resize(deepest + 1);
    Node* const bottom = stack_.data();
    Word* const path = path_.data();
    *bottom = {root_.board, root_.rest + (static_cast<Word>(first_key_ - threshold - 1) << 32)};

    Word least_beyond = dummy_rest;
    Iteration counts{{threshold, weight_.denominator}};
    for (Node* top = bottom + 1; top != bottom;) {
      if (!budget.spend()) [[unlikely]] {
        result.outcome = Outcome::limit;
        break;
      }
      --top;
      const Word board = top->board;
      const Junction& junction = junctions_[top->rest & 0xff];
      const Word rest = top->rest & ~Word{0xff};
      const std::size_t depth = static_cast<std::uint32_t>(rest) >> 8;
      path[depth] = board;
      ++counts.expanded;
      if (board == goal_) [[unlikely]] {
        counts.generated -= keep_path(depth, result);
        break;
      }
      const auto take = [&](int exit) {
        const Node& move = junction.moves[exit][board >> junction.shifts[exit] & 15];
        const Word next_rest = rest + move.rest;
        *top = {board + move.board, next_rest};
        least_beyond = std::min(least_beyond, next_rest);
        top += next_rest >> 63;
      };
      // Only the start can have four moves, since it has no move back to a parent to leave out.
      if (junction.exits == 4) [[unlikely]] {
        take(3);
      }
      take(2);
      take(1);
      take(0);
      counts.generated += junction.exits;
    }
    result.iterations.push_back(counts);
    result.bytes = allocated_bytes(stack_, path_);
    return threshold + static_cast<Cost>(least_beyond >> 32) + 1;
  }

 private:
  using Word = std::uint64_t;
  static constexpr int most_cells = 16;
  static constexpr Word dummy_rest = Word{1} << 62;

  // `rest` packs key - threshold - 1 (32 bits), the depth (24) and the junction (8). Its top bit is
  // thus set exactly when the key is within the threshold.
  struct Node {
    Word board = 0;
    Word rest = dummy_rest;
  };
  using Moves = std::array<Node, most_cells>;  // what sliding each tile adds

  // Where the blank may go from one cell, having come from another.
  struct alignas(64) Junction {
    std::array<const Node*, 4> moves;
    std::array<std::uint8_t, 4> shifts;  // of the tile's four bits
    std::int64_t exits;
  };

  static Word junction_at(int blank, int before) { return blank * most_cells + before; }

  static Word packed(const spaces::State& state) {
    Word board = 0;
    for (std::size_t cell = 0; cell < state.size(); ++cell) board |= Word{state[cell]} << 4 * cell;
    return board;
  }

  void add_junctions(const spaces::Manhattan& manhattan, int blank) {
    const auto cells = tiles_.neighbours(blank);
    Moves* const moves = &moves_[4 * static_cast<std::size_t>(blank)];
    for (std::size_t way = 0; way < cells.size(); ++way) {
      const int cell = cells[way];
      for (int tile = 1; tile < tiles_.cells(); ++tile) {
        const Cost rise =
            weight_.denominator * tiles_.cost(tile) +
            weight_.numerator * (manhattan.of(tile, blank) - manhattan.of(tile, cell));
        moves[way][tile] = {tile * ((Word{1} << 4 * blank) - (Word{1} << 4 * cell)),
                            static_cast<Word>(rise) << 32 | 1 << 8 | junction_at(cell, blank)};
      }
    }
    for (int before = 0; before < tiles_.cells(); ++before) {
      Junction& junction = junctions_[junction_at(blank, before)];
      junction.moves.fill(moves_.back().data());
      for (std::size_t way = 0; way < cells.size(); ++way) {
        if (cells[way] == before) continue;
        junction.moves[junction.exits] = moves[way].data();
        junction.shifts[junction.exits++] = static_cast<std::uint8_t>(4 * cells[way]);
      }
    }
  }

  // Records the path. Returns how many children were made that a recursive IDA* would not have
  // reached, so that they can be taken off the count.
  [[gnu::noinline]] std::int64_t keep_path(std::size_t depth, Deepened& result) const {
    result.outcome = Outcome::found;
    for (std::size_t step = 0; step <= depth; ++step) {
      spaces::State& state = result.path.emplace_back(tiles_.cells());
      for (int cell = 0; cell < tiles_.cells(); ++cell) state[cell] = path_[step] >> 4 * cell & 15;
    }
    const auto blank = [&](std::size_t step) { return spaces::Tiles::blank(result.path[step]); };
    std::int64_t early = 0;
    result.cost = 0;
    for (std::size_t step = 0; step < depth; ++step) {
      result.cost += tiles_.cost(result.path[step][blank(step + 1)]);
      for (const int cell : tiles_.neighbours(blank(step)))
        early += cell > blank(step + 1) && (step == 0 || cell != blank(step - 1)) ? 1 : 0;
    }
    return early;
  }

  const spaces::Tiles& tiles_;
  Fraction weight_;
  Cost first_key_;
  Node root_;
  Word goal_;
  std::array<Junction, 256> junctions_{};
  std::array<Moves, 4 * most_cells + 1> moves_{};  // by the blank's cell and way; then the dummies
  std::vector<Node> stack_;
  std::vector<Word> path_;
};

}  // namespace pathlab::detail
