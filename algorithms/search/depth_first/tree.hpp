#pragma once

// The searches that keep little more than their path: IDA*, BTS and RBFS. They have no labels, so
// to them a problem is a tree of paths. GraphTree makes one of any graph, and PuzzleTree, in
// spaces/deepening/, of a puzzle whose states are never numbered. A tree has:
//
//     Position, root(), root_estimate(), is_goal(position)
//     expand(position, parent, offer)   calls offer(cost, estimate, make_child) for each move, the
//                                       last one first. A child is made only if it is wanted.
//     words_of(position)                the words that tell its state from all others
//     enter(position, g, depth)         the position is now the end of the path, and is expanded
//     may_close_cycles(), is_on_path(position)
//     tidy(list_held)                   may call list_held(keep), and forget all that is not kept
//
// It also counts the search's steps, which it is told by begin(bound), opened(child, parent, g),
// dropped(position) and holds(bytes). RBFS also tells it valued(position, value), for display.

#include <cstdint>
#include <functional>
#include <vector>

#include <pathlab/algorithms/kit/contracts.hpp>

namespace pathlab::detail {

struct TreeMethod {
  enum Name { ida_star, bts, rbfs };

  Name name = ida_star;
  std::size_t table_bytes = 0;  // the most for IDA*'s transposition table; 0 for none
  // Is told what the table will take before it grows, and may throw.
  std::function<void(std::size_t)> allow = [](std::size_t) {};
  // On a graph, an estimate from this up proves that a node has no path, and it is left out.
  Cost dead_end = infinite_cost;
};

template <class Position>
struct TreeAnswer {
  Outcome outcome = Outcome::unreachable;
  Cost cost = infinite_cost;
  std::vector<Position> path;
  std::size_t bytes = 0;
  bool left_siblings = false;  // the search stopped before it tried the path's later siblings
};

}  // namespace pathlab::detail
