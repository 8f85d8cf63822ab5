#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

// How well a heuristic would guide a search, whether or not it is admissible. Nodes whose distance
// is infinite play no part.
namespace pathlab::detail {

// Spearman's correlation of estimates with the true distances to one goal. Tied values share their
// mean rank.
class RankCorrelation {
 public:
  RankCorrelation() = default;
  explicit RankCorrelation(std::span<const Cost> distances);

  // Absent if either is the same at every node.
  std::optional<double> with(std::span<const Cost> estimates) const;

 private:
  // Each less the mean rank, by place in `nodes_`.
  std::vector<double> centred_ranks(std::span<const Cost> values) const;

  std::vector<NodeId> nodes_;
  std::vector<double> distance_ranks_;
};

// The errors of some estimates, in the user's units. An accuracy is an estimate over its distance.
struct ErrorSums {
  std::uint64_t nodes = 0;
  double distance = 0;
  double error = 0;
  double absolute_error = 0;
  double accuracy = 0;
  double lowest_accuracy = std::numeric_limits<double>::infinity();
  double highest_accuracy = 0;

  void add(const ErrorSums& other);
  double mean(double sum) const { return sum / static_cast<double>(nodes); }
};

// Errors by true distance, in bands of one width: band i is above i widths and up to i + 1. The
// width is a power of two, so that bands can be joined as further nodes turn up.
class ErrorBands {
 public:
  static constexpr std::size_t most_bands = 32;

  ErrorBands() = default;
  ErrorBands(std::span<const Cost> estimates, std::span<const Cost> distances, Cost unit,
             Cost no_path = infinite_cost);

  void add(ErrorBands other);
  ErrorBands in_at_most(std::size_t count) const;

  double width() const { return width_; }
  const std::vector<ErrorSums>& bands() const { return bands_; }

 private:
  void join_pairs();

  double width_ = 0;
  std::vector<ErrorSums> bands_;  // some may have no node
};

}  // namespace pathlab::detail
