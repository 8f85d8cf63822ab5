#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <pathlab/algorithms/heuristics/current_expansion.hpp>
#include <pathlab/algorithms/kit/one_sided.hpp>
#include <pathlab/algorithms/kit/show.hpp>
#include <pathlab/algorithms/search/depth_first/methods.hpp>

namespace pathlab::detail {

// The paths of a graph that visit no node twice, as a tree; see tree.hpp. There are only so many,
// so a search of it ends whatever the cycles cost.
template <class G, class H, class Observer>
class GraphTree {
 public:
  using Position = NodeId;

  GraphTree(const G& graph, H& heuristic, Query query, Observer& observer, Cost dead_end)
      : graph_(graph),
        heuristic_(heuristic),
        query_(query),
        observer_(observer),
        dead_end_(dead_end),
        root_estimate_(heuristic(query.source)) {}

  NodeId root() const { return query_.source; }
  Cost root_estimate() const { return root_estimate_; }
  bool is_goal(NodeId node) const { return node == query_.target; }
  static std::array<std::uint64_t, 1> words_of(NodeId node) { return {node}; }

  void expand(NodeId node, NodeId /*parent*/, const auto& offer) {
    current_expansion = {node, forward};
    graph_.for_each_arc(forward, node, [&](NodeId next, Cost cost) {
      observer_.generated(forward, 1);
      const Cost estimate = heuristic_(next);
      if (std::max(estimate, root_estimate_) < dead_end_)
        offer(cost, estimate, [next] { return next; });
    });
  }

  void enter(NodeId node, Cost g, std::size_t depth) {
    path_.set_end(depth, words_of(node));
    observer_.expanded(forward, node, g, bound_);
  }
  static bool may_close_cycles() { return true; }
  bool is_on_path(NodeId node) const { return path_.holds(words_of(node)); }

  // A graph that makes its nodes as they are met would otherwise keep all that were ever seen.
  void tidy(const auto& list_held) {
    if constexpr (Forgets<G>) {
      if (!graph_.is_crowded()) return;
      std::vector<NodeId> held;
      list_held([&](const auto& kept) { held.push_back(node_of(kept)); });
      graph_.keep_only(held);
    }
  }

  void begin(Bound bound) { bound_ = bound; }
  void opened(NodeId node, NodeId parent, Cost g) {
    observer_.opened(forward, node, parent, g, NodeState::fresh);
  }
  void dropped(NodeId node) { observer_.dropped(forward, node); }
  void valued(NodeId node, Cost value) { kit::show_cost(observer_, "F", value, node); }
  void holds(std::size_t bytes) { observer_.queued(forward, bytes); }

  std::size_t bytes() const { return path_.bytes(); }

 private:
  static NodeId node_of(NodeId node) { return node; }
  static NodeId node_of(StateWords words) { return static_cast<NodeId>(words[0]); }

  const G& graph_;
  H& heuristic_;
  Query query_;
  Observer& observer_;
  Cost dead_end_;
  Cost root_estimate_;
  Bound bound_;
  PathStates path_;
};

// IDA*, BTS or RBFS on a graph, in the form that all searches have.
template <Graph G, Heuristic H>
class TreeSearch {
 public:
  TreeSearch(const G& graph, H heuristic, const SearchOptions& options, TreeMethod method)
      : graph_(graph),
        heuristic_(std::move(heuristic)),
        options_(options),
        method_(std::move(method)) {}

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    heuristic_.aim(query.target, forward);
    method_.allow = [this](std::size_t bytes) { bytes_ = std::max(bytes_, bytes); };
    // Numbers are used again, so nobody can tell which nodes were seen before.
    if constexpr (Forgets<G> && requires { observer.iterated({}, 0, 0); })
      observer.iterated({}, 0, 0);
    GraphTree tree(graph_, heuristic_, query, observer, method_.dead_end);
    answer_ = search_tree(tree, method_, options_);
    bytes_ = std::max(bytes_, answer_.bytes + tree.bytes());
    if (answer_.outcome != Outcome::found) return {answer_.outcome};
    // With too high an estimate, the dearer of two parallel arcs may have been taken.
    return {Outcome::found, path_cost(graph_, answer_.path), answer_.path};
  }

  void prepare(Query query) { kit::prepare_heuristic(heuristic_, query, forward); }
  std::size_t workspace_bytes() const { return bytes_; }
  // What it holds is of several sizes, so it counts bytes and not entries.
  static constexpr RecordSizes record_sizes() { return {.node = 0, .entry = 1}; }

 private:
  const G& graph_;
  H heuristic_;
  SearchOptions options_;
  TreeMethod method_;
  TreeAnswer<NodeId> answer_;
  std::size_t bytes_ = 0;
};

}  // namespace pathlab::detail
