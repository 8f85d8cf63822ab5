#pragma once

#include <array>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include <pathlab/algorithms/graph/graph.hpp>

namespace pathlab {

// Compressed sparse rows, with the transpose when the graph is directed. With the default weight
// type an arc takes 8 bytes. A node's arcs keep the order in which they were listed, so
// renumbering never changes what a search does.
template <class Weight = std::uint32_t>
class FlatGraph {
 public:
  struct PackedArc {
    NodeId head;
    Weight cost;
  };

  // An undirected edge is listed once. `new_ids`, unless empty, renumbers the nodes.
  FlatGraph(std::size_t node_count, std::span<const Arc> arcs, bool directed,
            std::span<const NodeId> new_ids = {})
      : directed_(directed) {
    if (node_count >= no_node || arcs.size() >= no_node / 2) {
      throw std::invalid_argument("too many nodes or arcs");
    }
    for (const Arc& arc : arcs) {
      if (arc.from >= node_count || arc.to >= node_count || arc.cost < 0 ||
          !std::in_range<Weight>(arc.cost)) {
        throw std::invalid_argument("an arc has an unknown node, or a cost out of range");
      }
    }
    pack(forward, node_count, arcs, new_ids);
    if (directed) pack(backward, node_count, arcs, new_ids);
    costs_ = profile_costs(*this);
  }

  std::size_t node_count() const { return rows_[forward].first.size() - 1; }
  std::size_t arc_count() const { return rows_[forward].arcs.size(); }
  bool directed() const { return directed_; }
  const CostProfile& costs() const { return costs_; }
  std::size_t bytes() const {
    return detail::allocated_bytes(rows_[0].first, rows_[0].arcs, rows_[1].first, rows_[1].arcs);
  }

  std::span<const PackedArc> arcs(Side side, NodeId node) const {
    return arcs(side, node, node + 1);
  }
  // The arcs of all nodes from `first` up to, but not including, `last`.
  std::span<const PackedArc> arcs(Side side, NodeId first, NodeId last) const {
    const Rows& rows = rows_[side & directed_];
    return {rows.arcs.data() + rows.first[first], rows.arcs.data() + rows.first[last]};
  }

  void for_each_arc(Side side, NodeId node, auto&& visit) const {
    for (const PackedArc& arc : arcs(side, node)) visit(arc.head, static_cast<Cost>(arc.cost));
  }

 private:
  struct Rows {
    std::vector<std::uint32_t> first;
    std::vector<PackedArc> arcs;
  };

  void pack(Side side, std::size_t node_count, std::span<const Arc> arcs,
            std::span<const NodeId> new_ids) {
    // Filling each row from its end, last arc first, leaves `first` at the row's start.
    const auto for_each_in_reverse = [&](auto&& visit) {
      std::for_each(arcs.rbegin(), arcs.rend(), [&](const Arc& arc) {
        const NodeId from = new_ids.empty() ? arc.from : new_ids[arc.from];
        const NodeId to = new_ids.empty() ? arc.to : new_ids[arc.to];
        if (side == forward) visit(from, to, arc.cost);
        if (side == backward || (!directed_ && from != to)) visit(to, from, arc.cost);
      });
    };
    Rows& rows = rows_[side];
    rows.first.assign(node_count + 1, 0);
    for_each_in_reverse([&](NodeId tail, NodeId, Cost) { ++rows.first[tail]; });
    std::partial_sum(rows.first.begin(), rows.first.end(), rows.first.begin());
    rows.arcs.resize(rows.first.back());
    for_each_in_reverse([&](NodeId tail, NodeId head, Cost cost) {
      rows.arcs[--rows.first[tail]] = {head, static_cast<Weight>(cost)};
    });
  }

  std::array<Rows, 2> rows_;
  bool directed_;
  CostProfile costs_;
};

}  // namespace pathlab
