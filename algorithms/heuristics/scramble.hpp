#pragma once

#include <cstdint>

namespace pathlab::detail {

// A number that looks random but depends only on the seed and the item (the SplitMix64 mixer), so
// a node draws the same number whenever and wherever it is asked.
constexpr std::uint64_t scramble(std::uint64_t seed, std::uint64_t item) {
  const auto mix = [](std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  };
  return mix(mix(seed) + (item + 1) * 0x9e3779b97f4a7c15);
}

}  // namespace pathlab::detail
