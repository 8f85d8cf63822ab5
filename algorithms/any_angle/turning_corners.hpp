#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <pathlab/algorithms/any_angle/corner_map.hpp>

namespace pathlab::detail {

// One of the four diagonal headings, or the cell that lies that way from a corner.
using Quadrant = unsigned;
inline constexpr Quadrant eastward = 1;
inline constexpr Quadrant southward = 2;

struct Corner {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Corner&) const = default;
};

inline double hypotenuse(double dx, double dy) { return std::sqrt(dx * dx + dy * dy); }
inline double length_between(Corner from, Corner to) {
  return hypotenuse(to.x - from.x, to.y - from.y);
}

inline Corner corner_at(const CornerMap& map, NodeId node) {
  const auto [x, y] = map.position(node);
  return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

// A bit for each quadrant of the corner whose cell is blocked.
inline unsigned blocked_around(const CornerMap& map, NodeId corner) {
  const NodeId above = corner - map.stride();
  return unsigned{!map.open(above - 1)} | unsigned{!map.open(above)} << 1 |
         unsigned{!map.open(corner - 1)} << 2 | unsigned{!map.open(corner)} << 3;
}

inline bool is_pinch(unsigned blocked) { return blocked == 0b0110 || blocked == 0b1001; }

inline bool can_turn(unsigned blocked, bool squeeze) {
  return std::has_single_bit(blocked) || (squeeze && is_pinch(blocked));
}

// The quadrant of a heading that passes a turning corner without pointing at or away from a blocked
// cell. A heading along an axis borders two quadrants, and just one of them is such.
inline Quadrant passing_quadrant(unsigned blocked, std::int64_t dx, std::int64_t dy) {
  const Quadrant quadrant = (dx > 0 ? eastward : 0) | (dy > 0 ? southward : 0);
  if ((blocked & (1U << quadrant | 8U >> quadrant)) == 0) return quadrant;
  return quadrant ^ (dx == 0 ? eastward : southward);
}

// How a shortest path may leave a turning corner. It goes straight on, or bends around a blocked
// cell, as a taut string would. Either way it stays in the quadrant of its heading.
struct Turn {
  Turn(unsigned blocked, Corner from, Corner at)
      : quadrant(passing_quadrant(blocked, at.x - from.x, at.y - from.y)),
        steeper((blocked >> (quadrant ^ eastward) & 1) != 0),
        flatter((blocked >> (quadrant ^ southward) & 1) != 0),
        across(std::abs(at.x - from.x)),
        along(std::abs(at.y - from.y)) {}

  Quadrant quadrant;
  bool steeper;         // it may bend toward the vertical
  bool flatter;         // or toward the horizontal; at a pinch, both
  std::int64_t across;  // the heading so far, in columns
  std::int64_t along;   // and in rows
};

// Numbers the corners at which a shortest path can turn, row by row: those with one blocked cell,
// and the pinches if paths may squeeze through.
class TurningCorners {
 public:
  explicit TurningCorners(const CornerMap& map) : words_(map.node_count() / word_size + 1) {
    for (std::int64_t y = 0; y <= map.height(); ++y) {
      for (std::int64_t x = 0; x <= map.width(); ++x) {
        const NodeId node = map.node_at(x, y);
        if (can_turn(blocked_around(map, node), map.squeeze()))
          words_[node / word_size].turning |= std::uint32_t{1} << node % word_size;
      }
    }
    NodeId count = 0;
    for (Word& word : words_) {
      word.before = count;
      count += ones(word.turning);
    }
    corners_.reserve(count);
    blocked_.reserve(count);
    for (NodeId node = 0; node < map.node_count(); ++node) {
      if (!contains(node)) continue;
      corners_.push_back(corner_at(map, node));
      blocked_.push_back(static_cast<std::uint8_t>(blocked_around(map, node)));
    }
  }

  NodeId count() const { return static_cast<NodeId>(corners_.size()); }
  std::size_t bytes() const { return allocated_bytes(words_, corners_, blocked_); }

  bool contains(NodeId node) const {
    return (words_[node / word_size].turning >> node % word_size & 1) != 0;
  }
  NodeId number_of(NodeId node) const {
    const Word word = words_[node / word_size];
    return word.before + ones(word.turning & ((std::uint32_t{1} << node % word_size) - 1));
  }

  Corner operator[](NodeId number) const { return corners_[number]; }
  unsigned blocked(NodeId number) const { return blocked_[number]; }
  void prefetch(NodeId number) const { __builtin_prefetch(&corners_[number]); }

 private:
  static constexpr NodeId word_size = 32;
  struct Word {
    std::uint32_t turning = 0;  // a bit for each node
    NodeId before = 0;          // how many bits all earlier words have
  };

  static NodeId ones(std::uint32_t bits) { return static_cast<NodeId>(std::popcount(bits)); }

  std::vector<Word> words_;
  std::vector<Corner> corners_;
  std::vector<std::uint8_t> blocked_;
};

}  // namespace pathlab::detail
