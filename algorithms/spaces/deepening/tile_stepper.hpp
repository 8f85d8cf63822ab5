#pragma once

#include <pathlab/algorithms/spaces/tile_estimates.hpp>

namespace pathlab::detail {

// Tiles on any board. A Tracker brings the estimate up to date as a tile slides, in steps:
//
//     begin(position, cell)          starts on the slide of the tile in that cell, giving a Change
//     estimate(position, change)     finishes it, after all the node's slides have been begun
//     apply(change, memo)            updates the Memo that each position keeps for the tracker
template <class Tracker>
class TileStepper {
 public:
  struct Position {
    spaces::Tiles::Board board;
    typename Tracker::Memo memo;
    int blank;
    int estimate;
  };

  TileStepper(const spaces::Tiles& tiles, const spaces::State& goal, Tracker tracker)
      : tiles_(tiles), goal_(goal), tracker_(std::move(tracker)) {}

  bool is_goal(const Position& position) const {
    return position.estimate == 0 && state_of(position) == goal_;
  }

  Position start(const spaces::State& state) const {
    Position position{.blank = spaces::Tiles::blank(state)};
    std::ranges::copy(state, position.board.begin());
    position.estimate = static_cast<int>(tracker_.start(state, position.memo));
    return position;
  }

  spaces::State state_of(const Position& position) const {
    spaces::State state(goal_.size());
    std::copy_n(position.board.begin(), state.size(), state.begin());
    return state;
  }

  void expand(const Position& position, const Position& parent, const auto& offer) const {
    std::array<std::uint8_t, 4> cells{};
    std::size_t count = 0;
    for (const std::uint8_t cell : tiles_.neighbours(position.blank)) {
      cells[count] = cell;
      count += cell != parent.blank ? 1 : 0;
    }
    std::array<typename Tracker::Change, 4> changes;
    for (std::size_t move = 0; move < count; ++move)
      changes[move] = tracker_.begin(position, cells[move]);
    while (count-- > 0) {
      const int estimate = tracker_.estimate(position, changes[count]);
      offer(tiles_.cost(position.board[cells[count]]), estimate, [&] {
        Position child{position.board, position.memo, cells[count], estimate};
        std::swap(child.board[child.blank], child.board[position.blank]);
        tracker_.apply(changes[count], child.memo);
        return child;
      });
    }
  }

 private:
  const spaces::Tiles& tiles_;
  spaces::State goal_;
  Tracker tracker_;
};

// For Manhattan and LinearConflict, which can tell the change from the board alone.
template <class Estimate>
struct BoardTracker {
  struct Memo {};
  using Change = int;
  const Estimate& of_board;

  Cost start(const spaces::State& state, Memo& /*memo*/) const { return of_board(state); }
  Change begin(const auto& position, int cell) const {
    return of_board.change(position.board, cell, position.blank);
  }
  static int estimate(const auto& position, Change change) { return position.estimate + change; }
  static void apply(Change /*change*/, Memo& /*memo*/) {}
};

}  // namespace pathlab::detail
