#pragma once

#include <string_view>

#include <pathlab/algorithms/graph/types.hpp>

// Numbers that a search orders its nodes by, other than g and its heuristic's h. The explorer
// writes each under its name, from this step on. Timed passes do nothing for them.
namespace pathlab::kit {

struct Shown {
  std::string_view name;  // a literal
  double value;
  bool is_cost;  // in the graph's unit, and so to be turned into the user's
  NodeId node;   // no_node for a number of the whole search
  Side side;
};

template <class Observer>
concept SeesNumbers = requires(Observer& observer) { observer.shown(Shown{}); };

// A cost, such as a second estimate. The name "h" replaces the heuristic's own value.
void show_cost(auto& observer, std::string_view name, auto cost, NodeId node = no_node,
               Side side = forward) {
  if constexpr (SeesNumbers<decltype(observer)>)
    observer.shown(Shown{name, static_cast<double>(cost), true, node, side});
}

// A plain number, such as a weight or a count of moves.
void show_number(auto& observer, std::string_view name, auto number, NodeId node = no_node,
                 Side side = forward) {
  if constexpr (SeesNumbers<decltype(observer)>)
    observer.shown(Shown{name, static_cast<double>(number), false, node, side});
}

}  // namespace pathlab::kit
