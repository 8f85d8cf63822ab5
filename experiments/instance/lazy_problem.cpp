#include <pathlab/experiments/instance/lazy_problem.hpp>

namespace pathlab::detail {
namespace {

struct RenumberedHeuristic {
  LazyNodes* nodes;
  AnyHeuristic planned;

  void prepare(NodeId goal, Side side) { planned.prepare(nodes->problem_node(goal), side); }
  void aim(NodeId goal, Side side) { planned.aim(nodes->problem_node(goal), side); }
  Cost operator()(NodeId node) const { return planned(nodes->problem_node(node)); }
};

}  // namespace

std::vector<NodeId> LazyNodes::problem_path(std::span<const NodeId> search_path) {
  std::vector<NodeId> path;
  path.reserve(search_path.size());
  for (const NodeId node : search_path) path.push_back(problem_node(node));
  return path;
}

AnyHeuristic LazyNodes::tie(const AnyHeuristic& heuristic) {
  if (heuristic.as<ZeroHeuristic>() != nullptr) return heuristic;
  return RenumberedHeuristic{this, heuristic};
}

}  // namespace pathlab::detail
