#pragma once

#include <memory>
#include <span>
#include <variant>
#include <vector>

#include <pathlab/algorithms/graph/flat_graph.hpp>
#include <pathlab/algorithms/graph/grid.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab {

class CornerMap;

class VoxelGrid;

namespace detail {
class LazyProblem;
class SpaceInstance;
}  // namespace detail

// A problem as the plans of algorithms and heuristics see it. A stored graph is packed for
// searching: searches and heuristics see the packed node numbers, while the source and its queries
// keep their own. A state space has no stored nodes, no coordinates and an empty source.
class Instance {
 public:
  // Throws an InputError if costs could overflow.
  explicit Instance(Source source, std::uint64_t seed = 1);
  // The space must outlive it.
  explicit Instance(const detail::SpaceInstance& space);
  // The same holds for voxels, whose heuristics see the node numbers of this grid.
  Instance(const VoxelGrid& voxels, std::uint64_t seed, const detail::LazyProblem* lazy = nullptr);
  // The same for a problem whose nodes are made as they are met.
  explicit Instance(const detail::LazyProblem& lazy, std::uint64_t seed = 1);
  Instance(const Instance&) = delete;

  // Calls visitor(graph) with the packed graph's real type.
  decltype(auto) visit(auto&& visitor) const { return std::visit(visitor, graph_); }
  bool is_stored() const { return space_ == nullptr && lazy_ == nullptr; }
  // These are null for any other problem.
  const detail::LazyProblem* lazy() const { return lazy_; }
  const detail::SpaceInstance* space() const { return space_; }
  const VoxelGrid* voxels() const { return voxels_; }
  const Grid* grid() const { return std::get_if<Grid>(&graph_); }
  // Null unless paths may take any angle. The nodes are then the corners of cells, grid() has the
  // eight moves between them, and the source's map has the margin of generators/corner_margin.hpp.
  const CornerMap* corners() const { return corners_.get(); }

  const Source& source() const { return source_; }
  std::uint64_t seed() const { return seed_; }
  // A Cost divided by this is in the user's units.
  Cost unit() const;
  std::size_t node_count() const;
  bool directed() const;
  const CostProfile& costs() const;
  // By packed number: empty without coordinates, and in metres from the Earth's centre if they are
  // geographic. The first call must not race with another.
  std::span<const Point> points() const;
  // By packed number: each node's place in the alphabetical order of names. The same holds for the
  // first call.
  std::span<const NodeId> name_ranks() const;

  NodeId packed_node(NodeId source_node) const;
  NodeId source_node(NodeId packed_node) const;  // no_node for the border of a grid
  Query packed_query(Query query) const {
    return {packed_node(query.source), packed_node(query.target)};
  }
  // The user's name for a node of the packed graph.
  std::string name_of(NodeId packed_node) const;
  // False for a query of the source that starts or ends on a blocked cell.
  bool is_valid(Query query) const;

 private:
  using Packed = std::variant<Grid, FlatGraph<>, FlatGraph<Cost>>;

  Packed pack();

  Source source_;
  std::uint64_t seed_;
  std::vector<NodeId> packed_nodes_;  // both empty for a grid
  std::vector<NodeId> source_nodes_;
  std::shared_ptr<const CornerMap> corners_;
  Packed graph_;
  mutable std::vector<Point> points_;
  const VoxelGrid* voxels_ = nullptr;
  mutable std::vector<NodeId> name_ranks_;
  const detail::SpaceInstance* space_ = nullptr;
  const detail::LazyProblem* lazy_ = nullptr;
};

}  // namespace pathlab
