#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <pathlab/algorithms/heuristics/scramble.hpp>
#include <pathlab/algorithms/kit/progress.hpp>
#include <pathlab/algorithms/search/distances.hpp>

namespace pathlab {

struct LandmarkOptions {
  std::size_t count = 8;
  bool farthest = true;       // or at random
  bool one_per_node = false;  // each node asks one random landmark: admissible, not consistent
  std::uint64_t seed = 1;
};

// ALT, or the differential heuristic (Goldberg and Harrelson, "Computing the shortest path: A*
// search meets graph theory", SODA 2005). For a landmark L, the triangle inequality bounds d(v, t)
// from below by d(v, L) - d(t, L) and by d(L, t) - d(L, v). "Unreachable" is stored as one large
// finite distance, for which the inequality still holds.
class Landmarks {
 public:
  template <Graph G>
  Landmarks(const G& graph, const LandmarkOptions& options)
      : options_(options),
        directed_(graph.directed()),
        row_size_(options.count * (directed_ ? 2 : 1)),
        table_(std::make_shared<const std::vector<Cost>>(build_table(graph))) {}

  void aim(NodeId goal, Side side) {
    goal_row_ = row(goal);
    side_ = side;
  }

  Cost operator()(NodeId node) const {
    const Cost* from = side_ == forward ? row(node) : goal_row_;
    const Cost* to = side_ == forward ? goal_row_ : row(node);
    std::size_t first = 0;
    std::size_t last = options_.count;
    if (options_.one_per_node) {
      first = detail::scramble(~options_.seed, node) % options_.count;
      last = first + 1;
    }
    const std::size_t toward = directed_ ? options_.count : 0;
    Cost best = 0;
    for (std::size_t landmark = first; landmark < last; ++landmark) {
      best = std::max(best, std::max(to[landmark] - from[landmark],
                                     from[toward + landmark] - to[toward + landmark]));
    }
    return best;
  }

  std::size_t table_bytes() const { return detail::allocated_bytes(*table_); }

 private:
  struct Component {
    std::vector<NodeId> nodes;
    std::size_t landmarks = 0;
  };

  // A node's distances from each landmark and then, if the graph is directed, to each.
  const Cost* row(NodeId node) const { return table_->data() + node * row_size_; }

  // The weakly connected components that have more than one node.
  template <Graph G>
  static std::vector<Component> components_of(const G& graph) {
    std::vector<Component> components;
    std::vector<bool> seen(graph.node_count());
    std::vector<NodeId> nodes;
    const auto discover = [&](NodeId node, Cost) {
      if (!seen[node]) nodes.push_back(node);
      seen[node] = true;
    };
    for (NodeId root = 0; root < seen.size(); ++root) {
      nodes.clear();
      discover(root, 0);
      for (std::size_t done = 0; done != nodes.size();) {
        const NodeId node = nodes[done++];
        for (const Side side : {forward, backward}) graph.for_each_arc(side, node, discover);
      }
      if (nodes.size() > 1) components.push_back({nodes});
    }
    return components;
  }

  template <Graph G>
  std::vector<Cost> build_table(const G& graph) const {
    std::vector<Cost> table(graph.node_count() * row_size_);
    std::vector<Component> components = components_of(graph);
    const Cost unreachable = graph.costs().path_bound;
    std::vector<Cost> nearest(graph.node_count(), unreachable);
    const auto farthest = [&](const Component& component, const std::vector<Cost>& distances) {
      return std::ranges::max(component.nodes, {}, [&](NodeId node) {
        return distances[node] < unreachable ? distances[node] : 1;
      });
    };

    for (std::size_t index = 0; index < options_.count && !components.empty(); ++index) {
      kit::report_progress("placing landmarks", index, options_.count);
      // Each component gets landmarks in proportion to its size. Choosing the farthest node of the
      // whole graph would spend them on small components, which are infinitely far away.
      Component& home = *std::ranges::max_element(components, {}, [](const Component& component) {
        return component.nodes.size() / (component.landmarks + 1);
      });
      NodeId landmark = home.nodes[detail::scramble(options_.seed, index) % home.nodes.size()];
      if (options_.farthest) {
        landmark = home.landmarks == 0
                       ? farthest(home, detail::distances_from(graph, landmark, forward))
                       : farthest(home, nearest);
      }
      ++home.landmarks;
      for (const Side side : {forward, backward}) {
        if (side == backward && !directed_) break;
        const std::vector<Cost> distances = detail::distances_from(graph, landmark, side);
        for (NodeId node = 0; node < distances.size(); ++node) {
          table[node * row_size_ + side * options_.count + index] = distances[node];
          nearest[node] = std::min(nearest[node], distances[node]);
        }
      }
    }
    return table;
  }

  LandmarkOptions options_;
  bool directed_;
  std::size_t row_size_;
  std::shared_ptr<const std::vector<Cost>> table_;
  const Cost* goal_row_ = nullptr;
  Side side_ = forward;
};

}  // namespace pathlab
