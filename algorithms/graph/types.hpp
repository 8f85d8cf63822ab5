#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace pathlab {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

// Costs are exact integers in a unit that each graph chooses, so a tie is a real tie.
using Cost = std::int64_t;
inline constexpr Cost infinite_cost = std::numeric_limits<Cost>::max();
// No path and no estimate may cost this much. The bits above hold stamps and weight factors.
inline constexpr Cost cost_limit = Cost{1} << 56;

struct Fraction {
  std::int64_t numerator = 1;
  std::int64_t denominator = 1;

  double value() const { return static_cast<double>(numerator) / static_cast<double>(denominator); }
  bool operator==(const Fraction&) const = default;
};

struct Arc {
  NodeId from;
  NodeId to;
  Cost cost;

  bool operator==(const Arc&) const = default;
};

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Point&) const = default;
};

struct Query {
  NodeId source;
  NodeId target;

  bool operator==(const Query&) const = default;
};

// The forward side searches from the source; the backward side from the target, on reversed arcs.
enum Side : std::uint8_t { forward, backward };

constexpr Side opposite(Side side) { return side == forward ? backward : forward; }
constexpr NodeId start_of(Query query, Side side) {
  return side == forward ? query.source : query.target;
}
constexpr NodeId goal_of(Query query, Side side) { return start_of(query, opposite(side)); }

namespace detail {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

template <class... Item>
std::size_t allocated_bytes(const std::vector<Item>&... vectors) {
  return (... + (vectors.capacity() * sizeof(Item)));
}

}  // namespace detail
}  // namespace pathlab
