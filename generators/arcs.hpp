#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <pathlab/generators/source.hpp>

// Plain walks over a source, for the work that precedes a search: components, ranks, export.
namespace pathlab::detail {

// False for a blocked cell.
inline bool is_open(const Source& source, NodeId node) {
  const auto* map = std::get_if<GridMap>(&source.graph);
  return map == nullptr || map->cells[node] != Cell::blocked;
}

inline bool is_directed(const Source& source) {
  const auto* network = std::get_if<Network>(&source.graph);
  return network != nullptr ? network->directed : std::get<GridMap>(source.graph).directed();
}

// A grid has none: its moves may cost more in one direction, but all go both ways.
inline bool may_have_one_way_arcs(const Source& source) {
  return std::holds_alternative<Network>(source.graph) && is_directed(source);
}

// Calls `visit` with each Arc that leaves a cell.
void for_each_move(const GridMap& map, NodeId from, const auto& visit) {
  const Cell kind = map.cells[from];
  if (kind == Cell::blocked) return;
  const std::uint32_t x = from % map.width;
  const std::uint32_t y = from / map.width;
  // A step off the top or the left wraps around to a number past the other edge.
  const auto same_kind = [&](int right, int down) {
    return x + right < map.width && y + down < map.height &&
           map.cells[(y + down) * map.width + x + right] == kind;
  };
  const auto passes = [&](bool one_side, bool other_side) {
    return map.corner_cutting == CornerCutting::always ||
           (map.corner_cutting == CornerCutting::single ? one_side || other_side
                                                        : one_side && other_side);
  };
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      const bool diagonal = right != 0 && down != 0;
      if ((right == 0 && down == 0) || !same_kind(right, down)) continue;
      if (diagonal && (map.moves == 4 || !passes(same_kind(right, 0), same_kind(0, down))))
        continue;
      const NodeId to = (y + down) * map.width + x + right;
      const Cost step = diagonal ? map.diagonal : map.straight;
      visit(Arc{
          from, to,
          map.terrain.empty() ? step : map.move_cost(step, map.terrain[from], map.terrain[to])});
    }
  }
}

// Calls `visit` with every Arc, and so twice for an undirected edge.
void for_each_arc(const Source& source, const auto& visit) {
  if (const auto* map = std::get_if<GridMap>(&source.graph)) {
    for (NodeId cell = 0; cell < map->cells.size(); ++cell) for_each_move(*map, cell, visit);
    return;
  }
  const auto& network = std::get<Network>(source.graph);
  for (const Arc& arc : network.arcs) {
    visit(arc);
    if (!network.directed) visit(Arc{arc.to, arc.from, arc.cost});
  }
}

// The arcs that leave each node of a network, which must outlive this.
class OutArcs {
 public:
  explicit OutArcs(const Network& network);

  std::size_t degree(NodeId node) const { return first_[node + 1] - first_[node]; }
  Arc arc(NodeId node, std::size_t position) const {
    const Arc& listed = arcs_[indices_[first_[node] + position]];
    return {node, listed.from == node ? listed.to : listed.from, listed.cost};
  }
  // Where those arcs are in the network's list.
  std::span<const std::uint32_t> indices(NodeId node) const {
    return std::span(indices_).subspan(first_[node], degree(node));
  }

 private:
  std::span<const Arc> arcs_;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace pathlab::detail
