#include <pathlab/experiments/instance/lazy_voxels.hpp>

namespace pathlab::detail {

class LazyVoxels::Nodes final : public LazyNodes {
 public:
  Nodes(const LazyVoxels& voxels, VoxelNumbers numbers)
      : voxels_(voxels), numbers_(std::move(numbers)) {}
  Nodes(const Nodes&) = delete;
  ~Nodes() override {
    numbers_.clear();
    const std::scoped_lock lock(voxels_.mutex_);
    voxels_.spare_numbers_.push_back(std::move(numbers_));
  }

  void add_arcs(Side side, NodeId node, std::vector<LazyArc>& arcs) override {
    // A faulty search may ask about any number, and the border has no neighbours to look at.
    if (node >= numbers_.count() || voxels_.grid_.map().open_from(problem_node(node)) % 2 == 0)
      return;
    const std::size_t first = arcs.size();
    arcs.resize(first + VoxelGrid::most_moves);
    LazyArc* arc = &arcs[first];
    voxels_.grid_.for_each_arc(side, problem_node(node), [&](NodeId next, Cost cost) {
      arc->to = numbers_.add(next);
      (arc++)->cost = cost;
    });
    arcs.resize(static_cast<std::size_t>(arc - arcs.data()));
  }
  std::size_t node_count() const override { return numbers_.count(); }
  std::size_t bytes() const override { return numbers_.bytes_in_use(); }
  NodeId search_node(NodeId problem_node) override { return numbers_.add(problem_node); }
  NodeId problem_node(NodeId search_node) override { return numbers_.node_of(search_node); }

 private:
  const LazyVoxels& voxels_;
  VoxelNumbers numbers_;
};

LazyVoxels::LazyVoxels(const VoxelGrid& grid)
    : grid_(grid),
      traits_{.noun = "a map of voxels",
              .unit = voxel_steps[0],
              .costs = grid.costs(),
              .heuristic = grid.map().moves() == 6 ? "manhattan" : "octile"} {}

std::unique_ptr<LazyNodes> LazyVoxels::open(Query /*query*/, bool /*is_timed*/) const {
  const std::scoped_lock lock(mutex_);
  if (spare_numbers_.empty()) spare_numbers_.emplace_back(grid_.node_count());
  auto nodes = std::make_unique<Nodes>(*this, std::move(spare_numbers_.back()));
  spare_numbers_.pop_back();
  return nodes;
}

}  // namespace pathlab::detail
