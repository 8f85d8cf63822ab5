#pragma once

#include <cmath>

#include <pathlab/algorithms/spaces/space.hpp>

namespace pathlab::spaces {

// The Towers of Hanoi. A state gives the peg of each disk, the smallest first.
class Hanoi final : public Space {
 public:
  static constexpr int most_pegs = 4;

  Hanoi(int disks, int pegs) : disks_(disks), pegs_(pegs) {
    if (pegs < 3 || pegs > most_pegs) throw std::invalid_argument("there must be 3 or 4 pegs");
  }

  int disks() const { return disks_; }
  int pegs() const { return pegs_; }

  // Calls visit(disk, peg) for each legal move.
  void for_each_move(const State& state, auto&& visit) const {
    std::array<int, most_pegs> tops{};
    tops.fill(disks_);
    for (int disk = disks_ - 1; disk >= 0; --disk) tops[state[disk]] = disk;
    for (int from = 0; from < pegs_; ++from) {
      for (int to = 0; to < pegs_; ++to) {
        if (tops[from] < tops[to]) visit(tops[from], to);
      }
    }
  }

  Shape shape() const override {
    return {.length = static_cast<std::size_t>(disks_),
            .values = pegs_,
            .states = std::pow(pegs_, disks_)};
  }

  void add_moves(const State& state, std::vector<Move>& moves) const override {
    for_each_move(state, [&](int disk, int peg) {
      moves.push_back({state});
      moves.back().next[disk] = static_cast<std::uint8_t>(peg);
    });
  }

  State goal() const override {
    State state(disks_);
    std::ranges::fill(state, pegs_ - 1);
    return state;
  }

  // The two pegs, as in "0>2".
  std::string move_name(const State& from, const State& to) const override {
    const auto [left, reached] = std::mismatch(from.begin(), from.end(), to.begin());
    return std::to_string(*left) + ">" + std::to_string(*reached);
  }

 private:
  int disks_;
  int pegs_;
};

}  // namespace pathlab::spaces
