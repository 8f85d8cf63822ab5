#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <pathlab/algorithms/graph/graph.hpp>

// New numbers under which neighbours lie close together in memory. Each function returns the new
// number of every old one.
namespace pathlab::detail {

// The position of a cell along the Hilbert curve through a square of 2^16 cells a side.
inline std::uint32_t hilbert_position(std::uint32_t x, std::uint32_t y) {
  std::uint32_t position = 0;
  for (int level = 15; level >= 0; --level) {
    const std::uint32_t right = x >> level & 1;
    const std::uint32_t up = y >> level & 1;
    position = position << 2 | ((3 * right) ^ up);
    // The lower quadrants are mirrored in a diagonal. Masks avoid two unpredictable branches.
    const std::uint32_t flip = 0 - (right & ~up);
    const std::uint32_t swap = (x ^ y) & (up - 1);
    x ^= swap ^ flip;
    y ^= swap ^ flip;
  }
  return position;
}

inline std::vector<NodeId> hilbert_numbers(std::span<const Point> points) {
  if (points.empty()) return {};
  const auto [west, east] = std::ranges::minmax(points, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(points, {}, &Point::y);
  const double extent = std::max({east.x - west.x, north.y - south.y, 1e-300});
  const auto cell = [&](double offset) {
    return static_cast<std::uint32_t>(offset / extent * 65535);
  };

  std::vector<std::uint64_t> order(points.size());
  for (NodeId node = 0; node < points.size(); ++node) {
    const Point& point = points[node];
    const std::uint64_t position =
        hilbert_position(cell(point.x - west.x), cell(point.y - south.y));
    order[node] = position << 32 | node;
  }
  std::ranges::sort(order);
  std::vector<NodeId> numbers(points.size());
  for (NodeId rank = 0; rank < order.size(); ++rank)
    numbers[static_cast<NodeId>(order[rank])] = rank;
  return numbers;
}

template <Graph G>
std::vector<NodeId> depth_first_numbers(const G& graph) {
  std::vector<NodeId> numbers(graph.node_count(), no_node);
  std::vector<NodeId> stack;
  NodeId next_number = 0;
  const auto discover = [&](NodeId node, Cost) {
    if (numbers[node] != no_node) return;
    numbers[node] = next_number++;
    stack.push_back(node);
  };
  for (NodeId root = 0; root < numbers.size(); ++root) {
    discover(root, 0);
    while (!stack.empty()) {
      const NodeId node = stack.back();
      stack.pop_back();
      graph.for_each_arc(forward, node, discover);
    }
  }
  return numbers;
}

}  // namespace pathlab::detail
