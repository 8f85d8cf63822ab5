#pragma once

#include <functional>
#include <utility>

#include <pathlab/algorithms/heuristics/any_heuristic.hpp>
#include <pathlab/algorithms/heuristics/scramble.hpp>

namespace pathlab::detail {

// On a share of the nodes, changes the estimate by a random part of `error` times itself.
// A negative error keeps admissibility and loses consistency; a positive one loses both.
class NoisyHeuristic {
 public:
  // Estimates from `no_path` up stand for infinity, and stay as they are. Where a node's number
  // differs from search to search, `key` gives one that does not.
  using Key = std::function<std::uint64_t(NodeId)>;
  NoisyHeuristic(AnyHeuristic base, double error, double share, std::uint64_t seed,
                 Cost no_path = infinite_cost, Key key = nullptr)
      : base_(std::move(base)),
        error_(error),
        share_(share),
        seed_(seed),
        no_path_(no_path),
        key_(std::move(key)) {}

  void prepare(NodeId goal, Side side) { base_.prepare(goal, side); }
  void aim(NodeId goal, Side side) { base_.aim(goal, side); }
  std::size_t table_bytes() const { return base_.table_bytes(); }

  Cost operator()(NodeId node) const {
    const Cost estimate = base_(node);
    const std::uint64_t bits = scramble(seed_, key_ ? key_(node) : node);
    if (unit_interval(bits >> 32) >= share_ || estimate >= no_path_) return estimate;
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
  Cost no_path_;
  Key key_;
};

}  // namespace pathlab::detail
