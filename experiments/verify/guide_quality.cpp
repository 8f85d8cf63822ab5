#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/sort/spreadsort/integer_sort.hpp>

#include <pathlab/experiments/verify/guide_quality.hpp>

namespace pathlab::detail {

RankCorrelation::RankCorrelation(std::span<const Cost> distances) {
  for (NodeId node = 0; node < distances.size(); ++node) {
    if (distances[node] != infinite_cost) nodes_.push_back(node);
  }
  distance_ranks_ = centred_ranks(distances);
}

std::optional<double> RankCorrelation::with(std::span<const Cost> estimates) const {
  const auto dot = [](const std::vector<double>& one, const std::vector<double>& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  };
  const std::vector<double> ranks = centred_ranks(estimates);
  const double spread = std::sqrt(dot(ranks, ranks) * dot(distance_ranks_, distance_ranks_));
  if (spread == 0) return std::nullopt;
  return std::clamp(dot(ranks, distance_ranks_) / spread, -1.0, 1.0);
}

std::vector<double> RankCorrelation::centred_ranks(std::span<const Cost> values) const {
  using Item = std::pair<Cost, std::size_t>;
  std::vector<Item> sorted;
  sorted.reserve(nodes_.size());
  for (const NodeId node : nodes_) sorted.emplace_back(values[node], sorted.size());
  boost::sort::spreadsort::integer_sort(
      sorted.begin(), sorted.end(),
      [](const Item& item, unsigned bits) { return item.first >> bits; },
      [](const Item& one, const Item& other) { return one.first < other.first; });

  std::vector<double> ranks(sorted.size());
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    const double rank = (static_cast<double>(first + end) - static_cast<double>(sorted.size())) / 2;
    for (std::size_t place = first; place < end; ++place) ranks[sorted[place].second] = rank;
  }
  return ranks;
}

void ErrorSums::add(const ErrorSums& other) {
  nodes += other.nodes;
  distance += other.distance;
  error += other.error;
  absolute_error += other.absolute_error;
  accuracy += other.accuracy;
  lowest_accuracy = std::min(lowest_accuracy, other.lowest_accuracy);
  highest_accuracy = std::max(highest_accuracy, other.highest_accuracy);
}

ErrorBands::ErrorBands(std::span<const Cost> estimates, std::span<const Cost> distances, Cost unit,
                       Cost no_path) {
  const auto in_user_units = [&](Cost cost) {
    return static_cast<double>(cost) / static_cast<double>(unit);
  };
  Cost farthest = 0;
  for (const Cost distance : distances) {
    if (distance != infinite_cost) farthest = std::max(farthest, distance);
  }
  if (farthest == 0) return;
  width_ = std::exp2(std::ilogb(in_user_units(farthest) / most_bands));
  if (width_ * most_bands < in_user_units(farthest)) width_ *= 2;
  const auto band_of = [&](double distance) {
    return static_cast<std::size_t>(std::ceil(distance / width_)) - 1;
  };
  bands_.resize(band_of(in_user_units(farthest)) + 1);
  for (std::size_t node = 0; node < distances.size(); ++node) {
    if (distances[node] == 0 || distances[node] == infinite_cost || estimates[node] >= no_path)
      continue;
    const double distance = in_user_units(distances[node]);
    const double error = in_user_units(estimates[node] - distances[node]);
    const double accuracy =
        static_cast<double>(estimates[node]) / static_cast<double>(distances[node]);
    bands_[band_of(distance)].add(
        {1, distance, error, std::abs(error), accuracy, accuracy, accuracy});
  }
}

void ErrorBands::add(ErrorBands other) {
  if (other.width_ > width_) std::swap(*this, other);
  if (other.bands_.empty()) return;
  while (other.width_ < width_) other.join_pairs();
  bands_.resize(std::max(bands_.size(), other.bands_.size()));
  for (std::size_t band = 0; band < other.bands_.size(); ++band)
    bands_[band].add(other.bands_[band]);
}

ErrorBands ErrorBands::in_at_most(std::size_t count) const {
  ErrorBands fewer = *this;
  while (fewer.bands_.size() > count) fewer.join_pairs();
  return fewer;
}

void ErrorBands::join_pairs() {
  std::vector<ErrorSums> joined((bands_.size() + 1) / 2);
  for (std::size_t band = 0; band < bands_.size(); ++band) joined[band / 2].add(bands_[band]);
  bands_ = std::move(joined);
  width_ *= 2;
}

}  // namespace pathlab::detail
