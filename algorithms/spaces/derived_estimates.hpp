#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <pathlab/algorithms/heuristics/scramble.hpp>
#include <pathlab/algorithms/spaces/space.hpp>

// Heuristics for states that are made from other such heuristics.
namespace pathlab::detail {

inline spaces::Heuristic largest_of(const std::vector<spaces::Heuristic>& parts) {
  return [parts](const spaces::State& goal) {
    std::vector<spaces::Estimate> estimates(parts.size());
    std::ranges::transform(parts, estimates.begin(), [&](const auto& part) { return part(goal); });
    return [estimates](const spaces::State& state) {
      Cost largest = 0;
      for (const spaces::Estimate& estimate : estimates)
        largest = std::max(largest, estimate(state));
      return largest;
    };
  };
}

// As NoisyHeuristic. The error is drawn from the state itself, since its node number differs from
// search to search. It is rounded to whole moves at random, so that small estimates get it too.
inline spaces::Heuristic with_noise(const spaces::Heuristic& heuristic, double error, double share,
                                    std::uint64_t seed) {
  return [=](const spaces::State& goal) {
    return [=, base = heuristic(goal)](const spaces::State& state) {
      std::uint64_t key = 0;
      for (const std::uint8_t number : state) key = (key + number) * 0x9e3779b97f4a7c15 + 1;
      const auto draw = [&](int which) {
        return static_cast<double>(scramble(seed + which, key) >> 11) * 0x1p-53;
      };
      const Cost estimate = base(state);
      if (draw(0) >= share || estimate >= Cost{1} << 31) return estimate;
      const auto change =
          static_cast<Cost>(std::abs(error) * draw(1) * static_cast<double>(estimate) + draw(2));
      return error > 0 ? std::min(estimate + change, Cost{1} << 31) : estimate - change;
    };
  };
}

}  // namespace pathlab::detail
