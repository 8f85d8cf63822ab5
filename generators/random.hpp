#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include <boost/random/uniform_int_distribution.hpp>

namespace pathlab::detail {

// The same numbers on every platform: the standard fixes its engines, but not its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  // From 0 to count - 1.
  std::uint64_t below(std::uint64_t count) {
    return boost::random::uniform_int_distribution<std::uint64_t>(0, count - 1)(engine_);
  }
  // From `least` up to, but not including, `most`.
  double between(double least, double most) {
    return least + (most - least) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
  }
  bool chance(double probability) { return between(0, 1) < probability; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  // Calls `take` with `wanted` of the numbers below `count`, in rising order.
  void choose(std::size_t wanted, std::size_t count, const auto& take) {
    for (std::size_t index = 0; index < count && wanted > 0; ++index) {
      if (below(count - index) >= wanted) continue;
      take(index);
      --wanted;
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace pathlab::detail
