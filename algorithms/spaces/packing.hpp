#pragma once

#include <bit>
#include <cstring>
#include <stdexcept>

#include <pathlab/algorithms/spaces/space.hpp>

namespace pathlab::detail {

// Packs a state into words, at 1, 2, 4 or 8 bits for each number. Eight numbers are read as one
// word, and several such words are shifted into each other's unused bits.
class Packing {
 public:
  using Word = std::uint64_t;

  explicit Packing(const spaces::Shape& shape)
      : bits_(std::bit_ceil<unsigned>(std::bit_width(static_cast<unsigned>(shape.values - 1)))),
        mask_(0x0101010101010101 * ((Word{1} << bits_) - 1)),
        eights_((shape.length + 7) / 8) {}

  std::size_t words() const { return (eights_ * bits_ + 7) / 8; }

  void pack(const spaces::State& state, Word* packed) const {
    Word word = 0;
    for (std::size_t eight = 0; eight < eights_; ++eight) {
      Word numbers = 0;
      std::memcpy(&numbers, state.begin() + 8 * eight, 8);
      if ((numbers & ~mask_) != 0) [[unlikely]] {
        refuse(state);
      }
      const std::size_t shift = eight * bits_ % 8;
      word = (shift == 0 ? 0 : word) | numbers << shift;
      packed[eight * bits_ / 8] = word;
    }
  }

  // The state must have the space's length already.
  void unpack(const Word* packed, spaces::State& state) const {
    for (std::size_t eight = 0; eight < eights_; ++eight) {
      const Word numbers = packed[eight * bits_ / 8] >> (eight * bits_ % 8) & mask_;
      std::memcpy(state.begin() + 8 * eight, &numbers, 8);
    }
  }

 private:
  [[noreturn, gnu::noinline]] static void refuse(const spaces::State& state) {
    throw std::logic_error("the state " + state.text() + " has a number beyond its space's shape");
  }

  std::size_t bits_;
  Word mask_;
  std::size_t eights_;
};

}  // namespace pathlab::detail
