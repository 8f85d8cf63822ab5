#include <algorithm>

#include <fmt/format.h>

#include <pathlab/algorithms/spaces/hanoi.hpp>
#include <pathlab/algorithms/spaces/pancakes.hpp>
#include <pathlab/algorithms/spaces/tiles.hpp>
#include <pathlab/experiments/verify/plain_moves.hpp>

namespace pathlab::detail {
namespace {

using PlainSteps = std::vector<PlainRules::Step>;

bool always_connected(const Row& /*from*/, const Row& /*to*/) { return true; }

PlainRules tile_rules(int width, int height, bool heavy) {
  const auto steps = [=](const Row& board) {
    const auto blank = static_cast<int>(board.find('\0'));
    PlainSteps all;
    for (int cell = 0; cell < width * height; ++cell) {
      if (std::abs(cell / width - blank / width) + std::abs(cell % width - blank % width) != 1)
        continue;
      all.push_back({board, heavy ? board[cell] : 1});
      std::swap(all.back().next[cell], all.back().next[blank]);
    }
    return all;
  };
  // A sideways move changes no inversion. One up or down takes a tile past width - 1 others.
  const auto parity = [=](const Row& board) {
    std::size_t count = board.find('\0') / width * (width - 1);
    for (std::size_t later = 0; later < board.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier)
        count += board[later] != 0 && board[earlier] > board[later] ? 1 : 0;
    }
    return count % 2;
  };
  return {fmt::format("tiles {} {} {}", width, height, heavy), steps,
          [=](const Row& from, const Row& to) { return parity(from) == parity(to); }};
}

PlainRules pancake_rules(std::size_t size) {
  const auto steps = [](const Row& stack) {
    PlainSteps all;
    for (std::ptrdiff_t count = 2; count <= std::ssize(stack); ++count) {
      all.push_back({stack, 1});
      std::reverse(all.back().next.begin(), all.back().next.begin() + count);
    }
    return all;
  };
  return {fmt::format("pancakes {}", size), steps, always_connected};
}

// A disk may move if no smaller one is on its peg, or on the peg that it goes to.
PlainRules hanoi_rules(int disks, int pegs) {
  const auto steps = [=](const Row& peg_of) {
    PlainSteps all;
    for (std::size_t disk = 0; disk < peg_of.size(); ++disk) {
      if (peg_of.find(peg_of[disk]) < disk) continue;
      for (int peg = 0; peg < pegs; ++peg) {
        if (peg_of.find(static_cast<char>(peg)) <= disk) continue;
        all.push_back({peg_of, 1});
        all.back().next[disk] = static_cast<char>(peg);
      }
    }
    return all;
  };
  return {fmt::format("hanoi {} {}", disks, pegs), steps, always_connected};
}

}  // namespace

spaces::State state_of_row(const Row& row) {
  spaces::State state(row.size());
  std::ranges::copy(row, state.begin());
  return state;
}

PlainRules plain_rules(const spaces::Space& space) {
  if (const auto* tiles = dynamic_cast<const spaces::Tiles*>(&space))
    return tile_rules(tiles->width(), tiles->height(), tiles->heavy());
  if (const auto* hanoi = dynamic_cast<const spaces::Hanoi*>(&space))
    return hanoi_rules(hanoi->disks(), hanoi->pegs());
  if (dynamic_cast<const spaces::Pancakes*>(&space) != nullptr)
    return pancake_rules(space.shape().length);
  return {.steps = [&space](const Row& row) {
    std::vector<spaces::Move> moves;
    space.add_moves(state_of_row(row), moves);
    PlainSteps all;
    for (const spaces::Move& move : moves) all.push_back({row_of(move.next), move.cost});
    return all;
  }};
}

}  // namespace pathlab::detail
