#pragma once

#include <utility>
#include <vector>

#include <pathlab/algorithms/spaces/patterns/layouts.hpp>
#include <pathlab/algorithms/spaces/patterns/table.hpp>

namespace pathlab::detail {

// Fills a table of tiles, by Dijkstra's algorithm on bits: one for each layout and order. All the
// orders of a layout make each slide together, so the work stays in the cache.
class TileTableFiller {
 public:
  TileTableFiller(const spaces::Tiles& tiles, const Placements& placements, const Group& group,
                  bool with_blank)
      : tiles_(tiles),
        placements_(placements),
        group_(group),
        layouts_(tiles, placements, static_cast<int>(group.size()), with_blank),
        words_((placements.orders().count() + 63) / 64),
        seen_(layouts_.size() * words_),
        fresh_words_(words_) {
    int dearest = 1;
    for (const int tile : group) dearest = std::max(dearest, tiles.cost(tile));
    due_.resize(dearest + 1);
    for (Due& due : due_) due = {Bits(seen_.size()), std::vector<bool>(layouts_.size())};
  }

  void fill(const spaces::State& goal, PatternTable& table, const TableProgress& progress) {
    const Placement homes = Placements::at(picked(goal.inverse(), group_));
    set(bits_due(0, layouts_.find(homes.cells, spaces::Tiles::blank(goal))), homes.order);

    const auto all = static_cast<double>(layouts_.size() * placements_.orders().count());
    std::size_t done = 0;
    for (distance_ = 0; distance_ <= last_distance_; ++distance_) {
      for (std::size_t layout = 0; layout < layouts_.size(); ++layout) {
        if (!take_fresh(layout)) continue;
        const std::size_t first = placements_.index({layouts_[layout].taken, 0});
        for (const Order order : fresh_) table.lower(first + order, distance_);
        for (const Layouts::Slide& slide : layouts_[layout].slides) make(slide);
        done += fresh_.size();
      }
      progress(static_cast<double>(done) / all);
    }
  }

 private:
  using Bits = std::vector<std::uint64_t>;

  // What has been reached at one distance.
  struct Due {
    Bits bits;
    std::vector<bool> layouts;
  };

  static void set(std::uint64_t* bits, Order order) {
    bits[order / 64] |= std::uint64_t{1} << order % 64;
  }

  std::uint64_t* bits_due(int cost, std::size_t layout) {
    last_distance_ = std::max(last_distance_, distance_ + cost);
    Due& due = due_[(distance_ + cost) % due_.size()];
    due.layouts[layout] = true;
    return &due.bits[layout * words_];
  }

  // Collects the layout's orders that are first reached at this distance. False if there are none.
  bool take_fresh(std::size_t layout) {
    Due& due = due_[distance_ % due_.size()];
    if (!due.layouts[layout]) return false;
    due.layouts[layout] = false;
    fresh_.clear();
    for (std::size_t word = 0; word < words_; ++word) {
      std::uint64_t& seen = seen_[layout * words_ + word];
      std::uint64_t bits = std::exchange(due.bits[layout * words_ + word], 0) & ~seen;
      seen |= bits;
      fresh_words_[word] = bits;
      for (; bits != 0; bits &= bits - 1)
        fresh_.push_back(static_cast<Order>(64 * word + std::countr_zero(bits)));
    }
    return !fresh_.empty();
  }

  void make(const Layouts::Slide& slide) {
    const Order* const shifted = placements_.orders().shifted(slide.from_rank, slide.to_rank);
    if (tiles_.heavy()) {
      const std::uint8_t* const movers = placements_.orders().tiles_at(slide.from_rank);
      for (const Order order : fresh_)
        set(bits_due(tiles_.cost(group_[movers[order]]), slide.layout), shifted[order]);
      return;
    }
    std::uint64_t* const bits = bits_due(1, slide.layout);
    if (slide.from_rank == slide.to_rank) {
      std::transform(fresh_words_.begin(), fresh_words_.end(), bits, bits, std::bit_or());
    } else {
      for (const Order order : fresh_) set(bits, shifted[order]);
    }
  }

  const spaces::Tiles& tiles_;
  const Placements& placements_;
  const Group& group_;
  Layouts layouts_;
  std::size_t words_;  // for each layout
  Bits seen_;
  std::vector<Due> due_;  // a ring, by distance
  int distance_ = 0;
  int last_distance_ = 0;
  Bits fresh_words_;
  std::vector<Order> fresh_;
};

}  // namespace pathlab::detail
