#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <pathlab/experiments/explorer/trace.hpp>

namespace pathlab::detail {

// How a search picks among its open nodes, as far as a table of g and h can show it.
enum class OpenOrder {
  least_f,  // or g, without a heuristic
  least_h,
  stack,
  least_backed_up,
  other,  // also that of any search that a user has added
};

inline OpenOrder open_order_of(const Configuration& configuration) {
  const std::string_view name = configuration.entry->descriptor->name;
  const auto has = [&](std::string_view option, std::string_view value) {
    return configuration.options.has(option) && configuration.options.text(option) == value;
  };
  if (name == "ida-star" || name == "bts") return OpenOrder::stack;
  if (name == "rbfs") return OpenOrder::least_backed_up;
  if (name == "greedy") return OpenOrder::least_h;
  if (has("priority", "xdp") || has("priority", "xup")) return OpenOrder::other;
  constexpr auto by_least_f = std::to_array<std::string_view>(
      {"anya", "anytime-astar", "astar", "bhpa", "bidirectional-dijkstra", "boost-astar",
       "boost-dijkstra", "bs-star", "contraction-hierarchy", "dijkstra", "jps", "jps-plus",
       "lemon-dijkstra", "nba", "theta-star", "visibility-graph"});
  return std::ranges::count(by_least_f, name) > 0 ? OpenOrder::least_f : OpenOrder::other;
}

}  // namespace pathlab::detail
