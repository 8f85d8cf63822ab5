#pragma once

#include <algorithm>
#include <vector>

#include <pathlab/algorithms/search/depth_first/tree.hpp>

namespace pathlab::detail {

// Recursive best-first search (Korf, "Linear-space best-first search", Artificial Intelligence,
// 1993) keeps its path and the siblings along it. It goes down while the best child is no worse
// than all that waits elsewhere. Otherwise it forgets the children, and their parent keeps the best
// of their values. The recursion is a loop here, since paths can be deeper than the call stack.
template <class Tree>
class RecursiveBestFirst {
 public:
  using Position = typename Tree::Position;

  explicit RecursiveBestFirst(Tree& tree) : tree_(tree) {}

  [[gnu::flatten]] TreeAnswer<Position> solve(const Limits& limits) {
    Budget budget(limits);
    nodes_.push_back({tree_.root(), 0, tree_.root_estimate(), tree_.root_estimate()});
    tree_.opened(tree_.root(), tree_.root(), 0);
    path_.push_back({0, 1, infinite_cost});
    for (Cost lower = -1; !path_.empty(); choose_next()) {
      if (!budget.spend()) return answer(Outcome::limit);
      const Node node = nodes_[path_.back().node];
      if (node.value > lower) {
        lower = node.value;
        tree_.begin({lower, 1});
      }
      tree_.enter(node.position, node.g, path_.size() - 1);
      if (tree_.is_goal(node.position)) return answer(Outcome::found);
      expand(node);
    }
    return answer(Outcome::unreachable);
  }

 private:
  struct Node {
    Position position;
    Cost g;
    Cost f;
    Cost value;  // f, or the least value below it when that was last forgotten
  };
  struct Step {
    std::size_t node;
    std::size_t first_child;  // its children are the nodes from here to the next step's
    Cost bound;               // the least value that waits outside this node
  };

  void expand(const Node& node) {
    // A value above f shows that the node was expanded before, and that no child is better.
    const Cost inherited = node.value > node.f ? node.value : 0;
    const Position parent = last_but_one().position;
    tree_.expand(node.position, parent, [&](Cost cost, Cost estimate, const auto& make_child) {
      const Position child = make_child();
      if (tree_.is_on_path(child)) return;
      const Cost g = node.g + cost;
      nodes_.push_back({child, g, g + estimate, std::max(g + estimate, inherited)});
      tree_.opened(child, node.position, g);
      tree_.valued(child, nodes_.back().value);
    });
    tree_.holds(nodes_.size() * sizeof(Node) + path_.size() * sizeof(Step));
    tree_.tidy([&](const auto& keep) {
      for (const Node& held : nodes_) keep(held.position);
    });
  }

  // Shortens the path until its end has a child within the bound, and adds that child.
  void choose_next() {
    for (; !path_.empty(); path_.pop_back()) {
      const Step step = path_.back();
      std::size_t best = 0;
      Cost least = infinite_cost;
      Cost second = infinite_cost;
      for (std::size_t child = step.first_child; child < nodes_.size(); ++child) {
        const Cost value = nodes_[child].value;
        second = std::min(second, std::max(least, value));
        if (value <= least) best = child;
        least = std::min(least, value);
      }
      if (least != infinite_cost && least <= step.bound) {
        path_.push_back({best, nodes_.size(), std::min(step.bound, second)});
        return;
      }
      for (; nodes_.size() > step.first_child; nodes_.pop_back()) {
        if (nodes_.back().value != infinite_cost) tree_.dropped(nodes_.back().position);
      }
      Node& node = nodes_[step.node];
      node.value = least;
      if (least != infinite_cost) tree_.opened(node.position, last_but_one().position, node.g);
      tree_.valued(node.position, least);
    }
  }

  // The root is its own parent.
  const Node& last_but_one() const {
    return nodes_[path_.size() < 2 ? 0 : path_[path_.size() - 2].node];
  }

  [[gnu::noinline]] TreeAnswer<Position> answer(Outcome outcome) const {
    TreeAnswer<Position> result{.outcome = outcome, .bytes = allocated_bytes(nodes_, path_)};
    if (outcome != Outcome::found) return result;
    result.cost = nodes_[path_.back().node].g;
    result.path.reserve(path_.size());
    for (const Step& step : path_) result.path.push_back(nodes_[step.node].position);
    return result;
  }

  Tree& tree_;
  std::vector<Node> nodes_;
  std::vector<Step> path_;
};

}  // namespace pathlab::detail
