#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include <pathlab/experiments/report/data/metrics.hpp>
#include <pathlab/experiments/report/statistics/statistics.hpp>

namespace pathlab::detail {
namespace {

constexpr int resamples = 2000;
// More units than this are dealt at random into bundles. Those are independent of each other too,
// so the interval keeps its meaning, and a million rows cost little more than a thousand.
constexpr std::uint32_t bundle_limit = 1000;

// How often each bundle was drawn.
using Draws = std::vector<std::uint32_t>;

// The engine is the same everywhere; the standard distributions are not.
std::uint32_t draw_below(std::mt19937& random, std::uint32_t limit) {
  return (std::uint64_t{random()} * limit) >> 32;
}

// Evaluates a statistic on resamples without building them.
class Resampler {
 public:
  Resampler(std::span<const double> values, std::span<const std::uint16_t> bundles,
            std::uint32_t bundle_count, Statistic statistic)
      : statistic_(statistic), sizes_(bundle_count), totals_(bundle_count) {
    for (std::size_t index = 0; index < values.size(); ++index) {
      const double value = values[index];
      ++sizes_[bundles[index]];
      if (statistic.kind == Statistic::quantile) {
        sorted_.emplace_back(value, bundles[index]);
      } else {
        totals_[bundles[index]] += statistic.kind == Statistic::geomean ? std::log(value) : value;
      }
    }
    if (sorted_.empty()) return;
    std::ranges::sort(sorted_);
    start_ = statistic.fraction * (sorted_.size() - 1);
    for (std::size_t index = 0; index < start_; ++index) ++totals_[sorted_[index].second];
  }

  double operator()(const Draws& draws) const {
    double size = 0;
    double total = 0;
    for (std::size_t bundle = 0; bundle < draws.size(); ++bundle) {
      size += draws[bundle] * sizes_[bundle];
      total += draws[bundle] == 0 ? 0 : draws[bundle] * totals_[bundle];  // it may be infinite
    }
    if (statistic_.kind == Statistic::mean) return total / size;
    if (statistic_.kind == Statistic::geomean) return std::exp(total / size);
    const double position = statistic_.fraction * (size - 1);
    const double ends[] = {value_at(std::floor(position), draws, total),
                           value_at(std::ceil(position), draws, total)};
    return Statistic{Statistic::quantile, position - std::floor(position)}.of(ends);
  }

 private:
  // A resample's quantile lies near the sample's own, so walk from there.
  double value_at(double position, const Draws& draws, double drawn_before) const {
    std::size_t index = start_;
    while (drawn_before > position) drawn_before -= draws[sorted_[--index].second];
    while (drawn_before + draws[sorted_[index].second] <= position) {
      drawn_before += draws[sorted_[index++].second];
    }
    return sorted_[index].first;
  }

  Statistic statistic_;
  std::vector<double> sizes_;
  std::vector<double> totals_;  // for a quantile: how many of the bundle's values precede start_
  std::vector<std::pair<double, std::uint16_t>> sorted_;
  std::size_t start_ = 0;
};

// Each value's bundle, numbered without gaps.
std::vector<std::uint16_t> bundles_of(const std::vector<std::uint32_t>& units,
                                      std::mt19937& random) {
  std::vector<bool> seen(std::ranges::max(units) + 1);
  std::vector<std::uint32_t> order;
  for (const std::uint32_t unit : units) {
    if (seen[unit]) continue;
    seen[unit] = true;
    order.push_back(unit);
    std::swap(order.back(), order[draw_below(random, order.size())]);
  }
  std::vector<std::uint16_t> of_unit(seen.size());
  for (std::size_t index = 0; index < order.size(); ++index) {
    of_unit[order[index]] = index % bundle_limit;
  }
  std::vector<std::uint16_t> bundles;
  bundles.reserve(units.size());
  for (const std::uint32_t unit : units) bundles.push_back(of_unit[unit]);
  return bundles;
}

// For the mean of units of one size, this is the textbook's interval.
Interval student_interval(const std::function<double(const Draws&)>& estimate,
                          std::uint32_t count) {
  constexpr double quantiles[units_for_bootstrap] = {0, 0, 12.706205, 4.302653, 3.182446, 2.776445};
  std::vector<double> without_one;
  for (std::uint32_t unit = 0; unit < count; ++unit) {
    Draws draws(count, 1);
    draws[unit] = 0;
    without_one.push_back(estimate(draws));
  }
  const double centre = Statistic{}.of(without_one);
  double squares = 0;
  for (const double value : without_one) squares += std::pow(value - centre, 2);
  const double margin = quantiles[count] * std::sqrt(squares * (count - 1) / count);
  const double whole = estimate(Draws(count, 1));
  const bool has_negative = std::ranges::min(without_one) < 0;
  return {has_negative ? whole - margin : std::max(whole - margin, 0.0), whole + margin};
}

}  // namespace

Interval confidence_interval(const Sample& sample, Statistic statistic, std::uint64_t seed) {
  constexpr Interval none{no_value, no_value};
  const bool extreme =
      statistic.kind == Statistic::quantile && (statistic.fraction == 0 || statistic.fraction == 1);
  if (sample.values.empty() || extreme || statistic.kind == Statistic::sum) return none;
  std::mt19937 random(seed ^ (seed >> 32));
  const std::vector<std::uint16_t> bundles = bundles_of(sample.units, random);
  const std::uint32_t count = std::ranges::max(bundles) + 1;
  if (count < 2) return none;

  const Resampler values(sample.values, bundles, count, statistic);
  const Resampler partners(sample.partners, bundles, count, statistic);
  const auto estimate = [&](const Draws& draws) {
    return values(draws) / (sample.partners.empty() ? 1 : partners(draws));
  };
  if (count < units_for_bootstrap) return student_interval(estimate, count);

  std::vector<double> resampled;
  for (int resample = 0; resample < resamples; ++resample) {
    Draws draws(count);
    for (std::uint32_t draw = 0; draw < count; ++draw) ++draws[draw_below(random, count)];
    resampled.push_back(estimate(draws));
    if (std::isnan(resampled.back())) return none;
  }
  return {Statistic{Statistic::quantile, 0.025}.of(resampled),
          Statistic{Statistic::quantile, 0.975}.of(resampled)};
}

}  // namespace pathlab::detail
