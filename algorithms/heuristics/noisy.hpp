#pragma once

#include <pathlab/algorithms/heuristics/any_heuristic.hpp>
#include <pathlab/algorithms/heuristics/scramble.hpp>

namespace pathlab::detail {

// On a share of the nodes, changes the estimate by a random part of `error` times itself.
// A negative error keeps admissibility and loses consistency; a positive one loses both.
class NoisyHeuristic {
 public:
  NoisyHeuristic(AnyHeuristic base, double error, double share, std::uint64_t seed)
      : base_(std::move(base)), error_(error), share_(share), seed_(seed) {}

  void prepare(NodeId goal, Side side) { base_.prepare(goal, side); }
  void aim(NodeId goal, Side side) { base_.aim(goal, side); }
  std::size_t table_bytes() const { return base_.table_bytes(); }

  Cost operator()(NodeId node) const {
    const Cost estimate = base_(node);
    const std::uint64_t bits = scramble(seed_, node);
    if (unit_interval(bits >> 32) >= share_) return estimate;
    return estimate +
           static_cast<Cost>(error_ * unit_interval(bits) * static_cast<double>(estimate));
  }

 private:
  static double unit_interval(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits) * 0x1p-32;
  }

  AnyHeuristic base_;
  double error_;
  double share_;
  std::uint64_t seed_;
};

}  // namespace pathlab::detail
