#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include <pathlab/algorithms/any_angle/turning_corners.hpp>

namespace pathlab::detail {

// One quadrant of the map as seen from a corner, mirrored so that both coordinates grow away from
// it. Cell (column, row) has its nearest corner at just that offset.
class View {
 public:
  View(const std::uint8_t* bits, std::int64_t origin, std::int64_t row_step)
      : bits_(bits), origin_(origin), row_step_(row_step) {}

  bool blocked(std::int64_t column, std::int64_t row) const {
    const std::int64_t bit = origin_ + row * row_step_ + column;
    return (bits_[bit >> 3] >> (bit & 7) & 1) != 0;
  }

  // The first blocked cell of a row from `first` on, or any number above `last` if none is so near.
  std::int64_t next_blocked(std::int64_t first, std::int64_t last, std::int64_t row) const {
    return next(first, last, row, 0);
  }
  std::int64_t next_open(std::int64_t first, std::int64_t last, std::int64_t row) const {
    return next(first, last, row, ~std::uint64_t{0});
  }

 private:
  // Eight bytes hold at least this many cells from any one on.
  static constexpr int window = 56;

  std::int64_t next(std::int64_t column, std::int64_t last, std::int64_t row,
                    std::uint64_t flip) const {
    static_assert(std::endian::native == std::endian::little);
    for (;;) {
      const std::int64_t bit = origin_ + row * row_step_ + column;
      std::uint64_t word = 0;
      std::memcpy(&word, bits_ + (bit >> 3), sizeof word);
      const int skipped = std::countr_zero((word ^ flip) >> (bit & 7) | std::uint64_t{1} << window);
      column += skipped;
      if (column > last || skipped < window) return column;
    }
  }

  const std::uint8_t* bits_;
  std::int64_t origin_;
  std::int64_t row_step_;
};

// A bit for each blocked cell, with a blocked border. A second copy is mirrored, so that a look to
// the west reads bits in the same order as one to the east.
class PackedRows {
 public:
  explicit PackedRows(const CornerMap& map)
      : width_(map.width()),
        row_bits_(width_ + 2),
        copy_bits_(row_bits_ * (std::int64_t{map.height()} + 2)),
        bits_(static_cast<std::size_t>(copy_bits_ / 4) + 2 * sizeof(std::uint64_t), 0xff) {
    for (std::int64_t y = 0; y < map.height(); ++y) {
      for (std::int64_t x = 0; x < width_; ++x) {
        if (!map.open(x, y)) continue;
        for (const std::int64_t bit : {bit_of(x, y), copy_bits_ + bit_of(width_ - 1 - x, y)})
          bits_[bit >> 3] ^= 1 << (bit & 7);
      }
    }
  }

  std::size_t bytes() const { return allocated_bytes(bits_); }

  View view(Corner from, Quadrant quadrant) const {
    const bool south = (quadrant & southward) != 0;
    const std::int64_t y = south ? from.y : from.y - 1;
    const std::int64_t origin =
        (quadrant & eastward) != 0 ? bit_of(from.x, y) : copy_bits_ + bit_of(width_ - from.x, y);
    return {bits_.data(), origin, south ? row_bits_ : -row_bits_};
  }

 private:
  std::int64_t bit_of(std::int64_t x, std::int64_t y) const { return (y + 1) * row_bits_ + x + 1; }

  std::int64_t width_;
  std::int64_t row_bits_;
  std::int64_t copy_bits_;
  std::vector<std::uint8_t> bits_;
};

}  // namespace pathlab::detail
