#pragma once

#include <vector>

#include <pathlab/algorithms/heuristics/heuristic.hpp>
#include <pathlab/experiments/instance/instance.hpp>

// Weights with many digits are rounded when they are read, so estimates that are exact for the
// user's graph can be a little too high for ours. Node numbers here are the packed graph's.
namespace pathlab::detail {

// A cost in 1e-18 of the graph's unit, so that a typed estimate is judged with all its digits.
using FineCost = Wide;
inline constexpr FineCost fine_unit = 1'000'000'000'000'000'000;

// How far an estimate may exceed a cost because of rounding alone.
class RoundingAllowance {
 public:
  explicit RoundingAllowance(const Instance& instance);

  // The most that rounding took from a weight.
  FineCost per_arc() const { return per_arc_; }
  // What a distance between a map's points in metres may be off by, however short it is.
  FineCost point_noise() const { return point_noise_; }
  // The error in the last bits of a double, which a script prints along with the digits that it
  // means. A whole number of units on an exact graph has none.
  FineCost noise_in(FineCost estimate) const {
    if (per_arc_ == 0 && estimate % fine_unit == 0) return 0;
    return (std::max<FineCost>(estimate, 0) >> 50) + point_noise_;
  }
  // By how much more than its cost the estimate may fall along an arc.
  FineCost along_arc(FineCost far_estimate, FineCost near_estimate) const {
    return per_arc_ + std::max(noise_in(far_estimate), noise_in(near_estimate));
  }
  // The most that each distance to the goal can have been before rounding.
  std::vector<FineCost> longest_distances(NodeId goal, Side side) const;

 private:
  const Instance& instance_;
  FineCost per_arc_ = 0;
  FineCost point_noise_ = 0;
};

// The whole estimates that searches are given in place of the `typed` ones. They are rounded down,
// and lowered further where only rounding keeps them from being what was declared. A false
// declaration is left false. `own_rounding` is how far the estimates were rounded already.
std::vector<Cost> fit_to_rounded_costs(const Instance& instance, NodeId goal, Side side,
                                       const std::vector<FineCost>& typed, Guarantee declared,
                                       FineCost own_rounding = 0);

}  // namespace pathlab::detail
