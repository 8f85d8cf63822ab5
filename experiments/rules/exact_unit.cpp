#include <algorithm>
#include <cmath>
#include <utility>

#include <pathlab/experiments/rules/exact_unit.hpp>

namespace pathlab::detail {
namespace {

bool is_all_but_whole(long double number) {
  return std::abs(number - std::round(number)) <= 1e-15L * number;
}

// The least factor that makes the number whole, by its continued fraction.
std::optional<Cost> least_factor(long double number, Cost most) {
  long double factor = 1;
  long double earlier = 0;
  for (long double rest = number; !is_all_but_whole(number * factor);) {
    rest = 1 / (rest - std::floor(rest));
    earlier = std::exchange(factor, std::floor(rest) * factor + earlier);
    if (factor > static_cast<long double>(most)) return std::nullopt;
  }
  return static_cast<Cost>(factor);
}

}  // namespace

std::optional<Cost> exact_unit(std::span<const double> costs, Cost most) {
  const auto is_whole = [&](long double cost) { return is_all_but_whole(cost * most); };
  if (std::ranges::all_of(costs, is_whole)) return most;
  Cost unit = 1;
  for (const long double cost : costs) {
    const std::optional<Cost> factor = least_factor(cost * unit, most / unit);
    if (!factor) return std::nullopt;
    unit *= *factor;
  }
  while (unit <= most / 10) unit *= 10;
  return unit;
}

}  // namespace pathlab::detail
