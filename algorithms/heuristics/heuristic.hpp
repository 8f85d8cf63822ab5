#pragma once

#include <concepts>

#include <pathlab/algorithms/graph/types.hpp>

// Estimates of the cost that remains. Each header here holds one kind, from plain geometry to
// tables built in advance. AnyHeuristic holds any of them, for a choice made at run time, and
// concepts.hpp lists the members that a heuristic may add to those below.
namespace pathlab {

// After aim(target, forward), h(node) estimates the cost from the node to the target. After
// aim(source, backward), it estimates the cost from the source to the node. Estimates lie between
// 0 and cost_limit. Each side and thread works on its own copy, so copies should share big tables.
template <class H>
concept Heuristic = std::copy_constructible<H> && requires(H& h, NodeId node, Side side) {
  h.aim(node, side);
  { h(node) } -> std::convertible_to<Cost>;
};

// What a heuristic declares. Each level includes the one before.
enum class Guarantee {
  none,
  admissible,  // never above the true distance
  consistent,  // h(goal) = 0, and h(u) <= cost(u, v) + h(v) on every arc
};

struct ZeroHeuristic {
  void aim(NodeId /*goal*/, Side /*side*/) {}
  Cost operator()(NodeId /*node*/) const { return 0; }
};

}  // namespace pathlab
