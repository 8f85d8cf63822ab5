#include <algorithm>
#include <cmath>

#include <pathlab/experiments/report/data/payoff.hpp>

namespace pathlab::detail {

bool has_preprocessing(const Footprint& footprint) {
  return footprint.preprocessing_bytes > 0 || footprint.preprocessing_ns > 1'000'000;
}

Payoff payoff_of(const Series& one, const Results& results) {
  const auto totals = [&](const Series& series) -> const SeriesTotals& {
    return results.totals[series.position];
  };
  // A mean without the hard queries could not be set against one with them.
  const auto mean_time = [&](const Series& series) {
    const SeriesTotals& own = totals(series);
    const bool complete = own.tally.missing == 0 && own.tally.count(is_unsolved) == 0;
    return complete && own.timed_rows != 0 ? own.time_ns / own.timed_rows : no_value;
  };
  if (!has_preprocessing(totals(one).footprint) || std::isnan(mean_time(one))) return {};

  const std::optional<double>& promised = one.configuration->bound;
  const Series* rival = nullptr;
  for (const Series& other : results.series.on(one.graph)) {
    if (has_preprocessing(totals(other).footprint) || std::isnan(mean_time(other))) continue;
    if (promised && other.configuration->bound.value_or(INFINITY) > *promised) continue;
    if (rival == nullptr || mean_time(other) < mean_time(*rival)) rival = &other;
  }
  if (rival == nullptr) return {};

  const double saved = mean_time(*rival) - mean_time(one);
  const double spent =
      totals(one).footprint.preprocessing_ns - totals(*rival).footprint.preprocessing_ns;
  return {rival, saved > 0 ? std::max(1.0, std::ceil(spent / saved)) : INFINITY};
}

}  // namespace pathlab::detail
