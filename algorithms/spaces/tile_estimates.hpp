#pragma once

#include <pathlab/algorithms/spaces/tiles.hpp>

namespace pathlab::spaces {

// What the tiles would cost if they could pass through each other. Consistent.
class Manhattan {
 public:
  Manhattan(const Tiles& tiles, const State& goal) {
    for (int home = 0; home < tiles.cells(); ++home) {
      const int tile = goal[home];
      for (int cell = 0; cell < tiles.cells() && tile != 0; ++cell)
        costs_[cell][tile] =
            static_cast<std::uint8_t>(tiles.cost(tile) * tiles.distance(cell, home));
    }
  }

  int of(int tile, int cell) const { return costs_[cell][tile]; }
  // How the estimate changes as a tile slides between two cells.
  int change(const Tiles::Board& board, int from, int to) const {
    return of(board[from], to) - of(board[from], from);
  }

  Cost operator()(const State& state) const {
    int sum = 0;
    for (std::size_t cell = 0; cell < state.size(); ++cell) sum += costs_[cell][state[cell]];
    return sum;
  }

 private:
  std::array<std::array<std::uint8_t, 32>, Tiles::most_cells> costs_{};
};

// Manhattan, and two more moves for each tile that must leave its own row or column to let others
// pass. Consistent.
class LinearConflict {
 public:
  LinearConflict(const Tiles& tiles, const State& goal) : manhattan_(tiles, goal) {
    for (int row = 0; row < tiles.height(); ++row)
      add_line(goal, row * tiles.width(), 1, tiles.width());
    for (int column = 0; column < tiles.width(); ++column)
      add_line(goal, column, tiles.width(), tiles.height());
    for (int cell = 0; cell < tiles.cells(); ++cell) {
      row_of_[cell] = static_cast<std::uint8_t>(tiles.row(cell));
      column_of_[cell] = static_cast<std::uint8_t>(tiles.height() + tiles.column(cell));
      costs_[cell] = static_cast<std::uint8_t>(tiles.cost(cell));
    }
  }

  Cost operator()(const State& state) const {
    Cost sum = manhattan_(state);
    for (const Line& line : lines_) sum += detours(line, state.begin());
    return sum;
  }

  // Only the lines that the tile leaves and enters can change, and only if one is its own.
  int change(const Tiles::Board& board, int from, int to) const {
    const auto& crossed = row_of_[from] == row_of_[to] ? column_of_ : row_of_;
    int sum = manhattan_.change(board, from, to);
    for (const int cell : {from, to}) {
      const Line& line = lines_[crossed[cell]];
      if (line.homes[board[from]] == 0 || is_in_order(line, board, from, cell)) continue;
      Tiles::Board after = board;
      std::swap(after[from], after[to]);
      sum += detours(line, after.data()) - detours(line, board.data());
    }
    return sum;
  }

 private:
  using ByCell = std::array<std::uint8_t, Tiles::most_cells>;

  struct Line {
    int first;
    int stride;
    int length;
    ByCell homes;  // by tile: its place in this line at the goal, from 1, or 0
  };

  void add_line(const State& goal, int first, int stride, int length) {
    Line line{first, stride, length, {}};
    for (int place = 0; place < length; ++place)
      line.homes[goal[first + place * stride]] = static_cast<std::uint8_t>(place + 1);
    line.homes[0] = 0;
    lines_.push_back(line);
  }

  // Whether the tile at `from`, standing in this cell of the line, is in conflict with no other.
  // It then stays, and changes nothing for the others.
  static bool is_in_order(const Line& line, const Tiles::Board& board, int from, int cell) {
    const int home = line.homes[board[from]];
    bool conflicts = false;
    for (int place = 0; place < line.length; ++place) {
      const int other = line.first + place * line.stride;
      const int its_home = line.homes[board[other]];
      conflicts |= its_home != 0 && other != cell && (other < cell) != (its_home < home);
    }
    return !conflicts;
  }

  // The extra cost for one row or column. Of the tiles whose goal is in this line, the costliest
  // subsequence that is already in goal order may stay. Each of the others must leave and return.
  int detours(const Line& line, const std::uint8_t* board) const {
    std::array<int, Tiles::largest_side> homes{};
    std::array<int, Tiles::largest_side> runs{};  // the dearest that ends at each own tile
    int own = 0;
    int all = 0;
    int staying = 0;
    for (int place = 0; place < line.length; ++place) {
      const int tile = board[line.first + place * line.stride];
      homes[own] = line.homes[tile];
      runs[own] = costs_[tile];
      own += line.homes[tile] != 0 ? 1 : 0;
    }
    for (int last = 0; last < own; ++last) {
      int before = 0;
      for (int earlier = 0; earlier < last; ++earlier)
        before = std::max(before, homes[earlier] < homes[last] ? runs[earlier] : 0);
      all += runs[last];
      runs[last] += before;
      staying = std::max(staying, runs[last]);
    }
    return 2 * (all - staying);
  }

  Manhattan manhattan_;
  std::vector<Line> lines_;
  ByCell row_of_{};
  ByCell column_of_{};
  ByCell costs_{};  // by tile
};

}  // namespace pathlab::spaces
