#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include <pathlab/algorithms/spaces/state.hpp>

namespace pathlab::detail {

using Order = std::uint16_t;

// Numbers the orders in which a group's tiles can lie, reading the board row by row. A tile's rank
// is how many of the group come before it.
class Orders {
 public:
  static constexpr std::size_t most_tiles = 8;

  // Made once for each size.
  static const Orders& of(std::size_t tiles) {
    static std::array<std::optional<Orders>, most_tiles + 1> made;
    static std::array<std::once_flag, most_tiles + 1> once;
    std::call_once(once[tiles], [&] { made[tiles].emplace(tiles); });
    return *made[tiles];
  }

  explicit Orders(std::size_t tiles) : tiles_(tiles) {
    for (std::size_t factor = 2; factor <= tiles; ++factor) count_ *= factor;
    tiles_at_.resize(tiles * count_);
    shifted_.resize(tiles * tiles * count_);
    spaces::State row = spaces::State::in_order(tiles);
    do {
      add(row);
    } while (std::next_permutation(row.begin(), row.end()));
    // A longer shift is a shorter one and then a swap.
    for (std::size_t span = 2; span < tiles; ++span) {
      for (std::size_t low = 0, high = span; high < tiles; ++low, ++high) {
        chain(low, high - 1, high);
        chain(high, low + 1, low);
      }
    }
  }

  std::size_t count() const { return count_; }

  // From each tile's cell, or its rank.
  static Order number(const spaces::State& cells) {
    std::size_t order = 0;
    for (std::size_t tile = 0; tile < cells.size(); ++tile) {
      order *= tile + 1;
      for (std::size_t earlier = 0; earlier < tile; ++earlier)
        order += cells[earlier] < cells[tile] ? 1 : 0;
    }
    return static_cast<Order>(order);
  }

  // By order: the tile with this rank, and the order once that tile has gone to another rank.
  const std::uint8_t* tiles_at(std::size_t rank) const { return &tiles_at_[rank * count_]; }
  const Order* shifted(std::size_t from, std::size_t to) const {
    return &shifted_[start(from, to)];
  }

 private:
  std::size_t start(std::size_t from, std::size_t to) const {
    return (from * tiles_ + to) * count_;
  }

  // The row has the tiles by rank.
  void add(const spaces::State& row) {
    const Order order = number(row.inverse());
    for (std::size_t rank = 0; rank < tiles_; ++rank) {
      tiles_at_[rank * count_ + order] = row[rank];
      shifted_[start(rank, rank) + order] = order;
      if (rank == 0) continue;
      spaces::State swapped = row;
      std::swap(swapped[rank - 1], swapped[rank]);
      shifted_[start(rank - 1, rank) + order] = number(swapped.inverse());
      shifted_[start(rank, rank - 1) + order] = shifted(rank - 1, rank)[order];
    }
  }

  void chain(std::size_t from, std::size_t via, std::size_t to) {
    for (std::size_t order = 0; order < count_; ++order)
      shifted_[start(from, to) + order] = shifted(via, to)[shifted(from, via)[order]];
  }

  std::size_t tiles_;
  std::size_t count_ = 1;
  std::vector<std::uint8_t> tiles_at_;
  std::vector<Order> shifted_;
};

}  // namespace pathlab::detail
