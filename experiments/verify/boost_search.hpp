#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/detail/d_ary_heap.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/algorithms/search/search.hpp>

namespace pathlab::detail {

template <class Weight>
struct BoostArc {
  Weight cost;
};

template <class Weight>
using BoostGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, BoostArc<Weight>,
                                       boost::no_property, NodeId, std::uint32_t>;

// `arc_at(index)` gives each of `count` directed arcs.
template <class Weight>
BoostGraph<Weight> make_boost_graph(std::size_t node_count, std::size_t count, const auto& arc_at) {
  const auto ends = [&](std::size_t index) {
    const Arc arc = arc_at(index);
    return std::pair{arc.from, arc.to};
  };
  const auto cost = [&](std::size_t index) {
    return BoostArc<Weight>{static_cast<Weight>(arc_at(index).cost)};
  };
  const boost::counting_iterator<std::size_t, boost::use_default, std::ptrdiff_t> first(0),
      last(count);
  return {boost::edges_are_unsorted_multi_pass,
          boost::make_transform_iterator(first, std::cref(ends)),
          boost::make_transform_iterator(last, std::cref(ends)),
          boost::make_transform_iterator(first, std::cref(cost)), static_cast<NodeId>(node_count)};
}

// The cost of a path along the cheapest of any parallel arcs; absent if a step has no arc.
template <class Weight>
std::optional<Cost> replay_path(const BoostGraph<Weight>& graph, std::span<const NodeId> path) {
  Cost total = 0;
  for (std::size_t step = 1; step < path.size(); ++step) {
    if (path[step - 1] >= num_vertices(graph)) return std::nullopt;
    Cost cheapest = infinite_cost;
    for (auto [edge, end] = out_edges(path[step - 1], graph); edge != end; ++edge) {
      if (target(*edge, graph) == path[step])
        cheapest = std::min<Cost>(cheapest, graph[*edge].cost);
    }
    if (cheapest > infinite_cost - 1 - total) return std::nullopt;
    total += cheapest;
  }
  return total;
}

// Boost.Graph's Dijkstra and A*, put together as Boost does it (breadth_first_visit over its 4-ary
// heap) but tuned: nothing is allocated for a query, only touched nodes are reset, and it stops at
// the target without an exception. The usual calls do all three, and are an unfair baseline.
template <class Weight, Heuristic H = ZeroHeuristic>
class BoostSearch {
 public:
  BoostSearch(const BoostGraph<Weight>& graph, H heuristic, const Limits& limits = {})
      : graph_(graph),
        heuristic_(std::move(heuristic)),
        limits_(limits),
        g_(num_vertices(graph), infinite_cost),
        f_(informed ? g_.size() : 0),
        parents_(g_.size()),
        heap_positions_(g_.size()),
        colours_(g_.size(), white),
        heap_(map_of(informed ? f_ : g_), map_of(heap_positions_), {}, {&heap_nodes_}) {}
  BoostSearch(const BoostSearch&) = delete;

  // With no_node for a target, it settles every node that the source reaches.
  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    heuristic_.aim(query.target, forward);
    const auto is_target = [target = query.target](NodeId node) { return node == target; };
    const Outcome outcome = search_until(query.source, is_target, observer);
    if (outcome != Outcome::found) return {outcome};

    observer.expanded(forward, query.target, g_[query.target], {key(query.target)});
    path_.assign(1, query.target);
    while (path_.back() != query.source) path_.push_back(parents_[path_.back()]);
    std::ranges::reverse(path_);
    return {Outcome::found, reopened_ ? *replay_path(graph_, path_) : g_[query.target], path_};
  }

  // Settles nodes until `is_last` says so of the next one. The heuristic must be aimed already.
  template <class IsLast, class Observer>
  Outcome search_until(NodeId source, IsLast is_last, Observer& observer) {
    for (const NodeId node : touched_) {
      g_[node] = infinite_cost;
      colours_[node] = white;
    }
    touched_.clear();
    heap_nodes_.clear();
    reopened_ = false;
    label(source, 0, source);
    observer.opened(forward, source, source, 0, NodeState::fresh);
    observer.queued(forward, 1);

    StoppingQueue<IsLast> queue{heap_, is_last, Budget(limits_)};
    boost::breadth_first_visit(graph_, source, queue, Visitor<Observer>{{}, *this, observer},
                               map_of(colours_));
    if (queue.over_limit) return Outcome::limit;
    return heap_.empty() ? Outcome::unreachable : Outcome::found;
  }

  H& heuristic() { return heuristic_; }
  const std::vector<Cost>& distances() const { return g_; }

  void prepare(Query query) {
    if constexpr (kit::PreparesForGoal<H>) {
      heuristic_.prepare(query.target, forward);
    }
  }
  std::size_t workspace_bytes() const {
    return allocated_bytes(g_, f_, parents_, heap_positions_, colours_, touched_, heap_nodes_,
                           path_);
  }
  static constexpr RecordSizes record_sizes() {
    return {(informed ? 2 : 1) * sizeof(Cost) + 3 * sizeof(NodeId) + sizeof(Colour),
            sizeof(NodeId)};
  }

 private:
  static constexpr bool informed = !std::same_as<H, ZeroHeuristic>;
  using Colour = boost::default_color_type;
  static constexpr Colour white = boost::white_color;
  using Edge = typename boost::graph_traits<BoostGraph<Weight>>::edge_descriptor;

  template <class Item>
  using Map = boost::iterator_property_map<Item*, boost::typed_identity_property_map<NodeId>>;
  template <class Item>
  static Map<Item> map_of(std::vector<Item>& items) {
    return Map<Item>(items.data());
  }

  // Boost's heap cannot be cleared, so it borrows a vector that can.
  struct BorrowedVector {
    using size_type = std::size_t;
    std::vector<NodeId>* nodes;

    size_type size() const { return nodes->size(); }
    bool empty() const { return nodes->empty(); }
    NodeId& operator[](size_type index) const { return (*nodes)[index]; }
    NodeId& back() const { return nodes->back(); }
    void push_back(NodeId node) const { nodes->push_back(node); }
    void pop_back() const { nodes->pop_back(); }
  };
  using BoostHeap = boost::d_ary_heap_indirect<NodeId, 4, Map<std::uint32_t>, Map<Cost>,
                                               std::less<>, BorrowedVector>;

  // Looks empty once the last node is on top.
  template <class IsLast>
  struct StoppingQueue {
    BoostHeap& heap;
    IsLast is_last;
    Budget budget;
    bool over_limit = false;

    bool empty() {
      if (heap.empty()) return true;
      over_limit = !budget.spend();
      return over_limit || is_last(heap.top());
    }
    NodeId& top() const { return heap.top(); }
    void push(NodeId node) const { heap.push(node); }
    void pop() const { heap.pop(); }
  };

  template <class Observer>
  struct Visitor : boost::default_bfs_visitor {
    BoostSearch& search;
    Observer& observer;
    NodeId tail = no_node;

    void discover_vertex(NodeId node, const auto& /*graph*/) { search.touched_.push_back(node); }
    void examine_vertex(NodeId node, const auto& graph) {
      tail = node;
      observer.expanded(forward, node, search.g_[node], {search.key(node)});
      observer.generated(forward, out_degree(node, graph));
    }
    void finish_vertex(NodeId /*node*/, const auto& /*graph*/) {
      observer.queued(forward, search.heap_.size());
    }
    void tree_edge(Edge edge, const auto& graph) { relax(edge, graph, NodeState::fresh); }
    void gray_target(Edge edge, const auto& graph) {
      if (relax(edge, graph, NodeState::open)) search.heap_.update(target(edge, graph));
    }
    void black_target(Edge edge, const auto& graph) {
      if (!informed || !relax(edge, graph, NodeState::closed)) return;
      search.heap_.push(target(edge, graph));
      search.colours_[target(edge, graph)] = boost::gray_color;
      search.reopened_ = true;
    }

    bool relax(Edge edge, const auto& graph, NodeState before) {
      const NodeId head = target(edge, graph);
      const Cost g = search.g_[tail] + graph[edge].cost;
      if (before != NodeState::fresh && g >= search.g_[head]) return false;
      search.label(head, g, tail);
      observer.opened(forward, head, tail, g, before);
      return true;
    }
  };

  void label(NodeId node, Cost g, NodeId parent) {
    g_[node] = g;
    parents_[node] = parent;
    if constexpr (informed) f_[node] = g + heuristic_(node);
  }

  Cost key(NodeId node) const { return informed ? f_[node] : g_[node]; }

  const BoostGraph<Weight>& graph_;
  H heuristic_;
  Limits limits_;
  std::vector<Cost> g_;
  std::vector<Cost> f_;
  std::vector<NodeId> parents_;
  std::vector<std::uint32_t> heap_positions_;
  std::vector<Colour> colours_;
  std::vector<NodeId> touched_;
  std::vector<NodeId> heap_nodes_;
  BoostHeap heap_;
  std::vector<NodeId> path_;
  bool reopened_ = false;
};

}  // namespace pathlab::detail
