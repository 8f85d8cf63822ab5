#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <optional>
#include <vector>

#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/iterator_facade.hpp>

#include <pathlab/algorithms/voxels/voxel_map.hpp>

// The moves among voxels, stated a second time and without VoxelGrid.
namespace pathlab::detail {

inline Voxel moved(const Voxel& voxel, const Voxel& step) {
  return {voxel[0] + step[0], voxel[1] + step[1], voxel[2] + step[2]};
}

// The corners of the box that a step spans. Some coincide, unless it goes along all three axes.
inline std::array<Voxel, 8> box_of(const Voxel& step) {
  std::array<Voxel, 8> corners{};
  for (int index = 0; index < 8; ++index)
    corners[index] = {index % 2 * step[0], index / 2 % 2 * step[1], index / 4 * step[2]};
  return corners;
}

// What a step costs on an empty map; absent if it is no move.
inline std::optional<Cost> plain_step_cost(const VoxelMap& map, const Voxel& step) {
  const auto axes = 3 - std::ranges::count(step, 0);
  const auto is_long = [](std::int64_t along) { return std::abs(along) > 1; };
  if (axes == 0 || std::ranges::any_of(step, is_long) || (axes > 1 && map.moves() == 6)) return {};
  return voxel_steps[axes - 1];
}

// The same between two voxels of the map as it is.
inline std::optional<Cost> plain_move_cost(const VoxelMap& map, const Voxel& from,
                                           const Voxel& to) {
  const Voxel step{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  const auto is_open = [&](const Voxel& corner) { return map.is_open(moved(from, corner)); };
  return std::ranges::all_of(box_of(step), is_open) ? plain_step_cost(map, step) : std::nullopt;
}

// Those moves as an implicit graph for Boost.Graph. The map must outlive it.
class BoostVoxels {
 public:
  struct Move {
    Voxel step;
    Cost cost;
    NodeId offset;
  };

  using vertex_descriptor = NodeId;
  struct edge_descriptor {
    NodeId tail = no_node;
    const Move* move = nullptr;

    bool operator==(const edge_descriptor&) const = default;
  };
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  using degree_size_type = std::size_t;

  // Goes through a set of moves.
  struct out_edge_iterator : boost::iterator_facade<out_edge_iterator, edge_descriptor,
                                                    std::forward_iterator_tag, edge_descriptor> {
    NodeId tail = no_node;
    const Move* moves = nullptr;
    unsigned left = 0;

    edge_descriptor dereference() const { return {tail, moves + std::countr_zero(left)}; }
    void increment() { left &= left - 1; }
    bool equal(const out_edge_iterator& other) const { return left == other.left; }
  };

  explicit BoostVoxels(const VoxelMap& map) : map_(map) {
    for (int place = 0; place < 27; ++place) {
      const Voxel step{place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1};
      const std::optional<Cost> cost = plain_step_cost(map, step);
      if (!cost) continue;
      for (const auto [x, y, z] : box_of(step)) {
        Row& row = rows_[4 + y + 3 * z];
        row.offset = map.layout().offset({-1, y, z});
        for (unsigned open = 0; open < 8; ++open) {
          if ((open >> (x + 1)) % 2 == 0) row.forbids[open] |= 1U << moves_.size();
        }
      }
      moves_.push_back({step, *cost, map.layout().offset(step)});
    }
  }

  const VoxelMap& map() const { return map_; }

  friend NodeId source(edge_descriptor edge, const BoostVoxels& /*graph*/) { return edge.tail; }
  friend NodeId target(edge_descriptor edge, const BoostVoxels& /*graph*/) {
    return edge.tail + edge.move->offset;
  }
  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(NodeId node,
                                                                   const BoostVoxels& graph) {
    return {{{}, node, graph.moves_.data(), graph.moves_from(node)}, {}};
  }
  friend std::size_t out_degree(NodeId node, const BoostVoxels& graph) {
    return static_cast<std::size_t>(std::popcount(graph.moves_from(node)));
  }

 private:
  // One of the nine rows of three voxels around a node.
  struct Row {
    NodeId offset = 0;                  // to its first voxel
    std::array<unsigned, 8> forbids{};  // the moves, by which of the three are open
  };

  unsigned moves_from(NodeId node) const {
    unsigned forbidden = 0;
    for (const Row& row : rows_) forbidden |= row.forbids[map_.open_from(node + row.offset) % 8];
    return ((1U << moves_.size()) - 1) & ~forbidden;
  }

  const VoxelMap& map_;
  std::vector<Move> moves_;
  std::array<Row, 9> rows_;
};

}  // namespace pathlab::detail
