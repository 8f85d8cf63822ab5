#pragma once

#include <vector>

#include <pathlab/algorithms/spaces/patterns/placements.hpp>
#include <pathlab/algorithms/spaces/tiles.hpp>

namespace pathlab::detail {

// The graph of a group's tiles when they all look alike. A layout is the cells that they take, and
// the region of free cells in which the blank moves at no cost.
class Layouts {
 public:
  // A tile goes from one rank among the taken cells to another.
  struct Slide {
    std::uint32_t layout;
    std::uint8_t from_rank;
    std::uint8_t to_rank;
  };
  struct Layout {
    CellSet taken;
    CellSet region;
    std::vector<Slide> slides;
  };

  // Without the blank, all free cells are one region.
  Layouts(const spaces::Tiles& tiles, const Placements& placements, int group_size, bool with_blank)
      : tiles_(tiles), placements_(placements) {
    const CellSet all = (CellSet{1} << tiles.cells()) - 1;
    for (CellSet taken = (CellSet{1} << group_size) - 1; taken <= all; taken = next_set(taken)) {
      firsts_.push_back(static_cast<std::uint32_t>(layouts_.size()));
      for (CellSet free = all & ~taken; free != 0; free &= ~layouts_.back().region)
        layouts_.push_back(
            {taken, with_blank ? region_of(std::countr_zero(free), free) : free, {}});
    }
    for (Layout& layout : layouts_) add_slides(layout);
  }

  std::size_t size() const { return layouts_.size(); }
  const Layout& operator[](std::size_t layout) const { return layouts_[layout]; }

  std::uint32_t find(CellSet taken, int blank) const {
    std::uint32_t layout = firsts_[placements_.number(taken)];
    while (!has(layouts_[layout].region, blank)) ++layout;
    return layout;
  }

 private:
  static bool has(CellSet set, int cell) { return (set >> cell & 1) != 0; }

  // The next larger number with as many bits set.
  static CellSet next_set(CellSet set) {
    const CellSet carried = set + (CellSet{1} << std::countr_zero(set));
    return carried | (set ^ carried) >> (std::countr_zero(set) + 2);
  }

  CellSet region_of(int start, CellSet free) const {
    CellSet region = 0;
    for (CellSet waiting = CellSet{1} << start; waiting != 0; waiting &= free & ~region) {
      const int cell = std::countr_zero(waiting);
      region |= CellSet{1} << cell;
      for (const int next : tiles_.neighbours(cell)) waiting |= CellSet{1} << next;
    }
    return region;
  }

  void add_slides(Layout& layout) const {
    for (int from = 0; from < tiles_.cells(); ++from) {
      for (const int to : tiles_.neighbours(from)) {
        if (!has(layout.taken, from) || !has(layout.region, to)) continue;
        const CellSet after = layout.taken ^ CellSet { 1 } << from ^ CellSet { 1 } << to;
        layout.slides.push_back({find(after, from), placements_.rank_in(layout.taken, from),
                                 placements_.rank_in(after, to)});
      }
    }
  }

  const spaces::Tiles& tiles_;
  const Placements& placements_;
  std::vector<Layout> layouts_;
  std::vector<std::uint32_t> firsts_;  // by the number of the taken cells
};

}  // namespace pathlab::detail
