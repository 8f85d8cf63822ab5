#pragma once

#include <algorithm>
#include <vector>

#include <boost/property_map/function_property_map.hpp>

#include <pathlab/experiments/verify/boost_search.hpp>
#include <pathlab/experiments/verify/voxel_rules.hpp>

namespace pathlab::detail {

// Boost.Graph's A* on voxels, tuned as BoostSearch is. Labels are kept in pages, which are made
// when a search first reaches them. Among voxels very many paths are equally long, so it also
// breaks ties toward the goal. Estimate has aim(goal, side) and at(voxel).
template <class Estimate>
class BoostVoxelSearch {
 public:
  BoostVoxelSearch(const VoxelMap& map, Estimate estimate, const Limits& limits = {})
      : graph_(map),
        estimate_(std::move(estimate)),
        limits_(limits),
        page_starts_(map.layout().node_count() / page + 1, absent) {}

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    estimate_.aim(query.target, forward);
    const auto is_target = [target = query.target](NodeId node) { return node == target; };
    const Outcome outcome = search_until(query.source, is_target, observer);
    if (outcome != Outcome::found) return {outcome};

    const Slot last = slot_of(query.target);
    observer.expanded(forward, query.target, g_[last], {records_[last].f});
    path_.assign(1, query.target);
    // After a reopening, the path may cost less than the label at its end.
    Cost cost = 0;
    for (NodeId node = query.target; node != query.source; path_.push_back(node)) {
      node = records_[slot_of(node)].parent;
      cost += *plain_move_cost(graph_.map(), position(node), position(path_.back()));
    }
    std::ranges::reverse(path_);
    return {Outcome::found, cost, path_};
  }

  // Settles nodes until `is_last` says so of the next one. The estimate must be aimed already.
  template <class IsLast, class Observer>
  [[gnu::flatten]] Outcome search_until(NodeId source, IsLast is_last, Observer& observer) {
    for (const NodeId number : pages_) page_starts_[number] = absent;
    pages_.clear();
    g_.clear();
    heap_slots_.clear();
    label(slot_of(source), 0, source, position(source));
    observer.opened(forward, source, source, 0, NodeState::fresh);
    observer.queued(forward, 1);

    Heap heap(KeyOf{&records_}, PlaceOf{&records_}, {}, {&heap_slots_});
    StoppingQueue<IsLast> queue{*this, heap, is_last, Budget(limits_)};
    boost::breadth_first_visit(graph_, source, queue, Visitor<Observer>{{}, *this, heap, observer},
                               NoColours{});
    if (queue.over_limit) return Outcome::limit;
    return heap.empty() ? Outcome::unreachable : Outcome::found;
  }

  // For a node that has been settled.
  Cost distance(NodeId node) { return g_[slot_of(node)]; }
  // A small number for a node that the running search has reached.
  NodeId number_of(NodeId node) { return slot_of(node); }
  const BoostVoxels& graph() const { return graph_; }
  Estimate& estimate() { return estimate_; }

  void prepare(Query query) {
    if constexpr (kit::PreparesForGoal<Estimate>) estimate_.prepare(query.target, forward);
  }
  // By the last query, with so many entries in its heap.
  std::size_t bytes_in_use(std::size_t entries) const {
    return g_.size() * (sizeof(Cost) + sizeof(Record)) +
           (2 * pages_.size() + entries) * sizeof(Slot);
  }
  std::size_t workspace_bytes() const {
    return allocated_bytes(page_starts_, pages_, g_, records_, heap_slots_, path_);
  }

 private:
  using Slot = std::uint32_t;  // a place in g_ and records_
  static constexpr NodeId page = 16;
  static constexpr Slot absent = ~Slot{0};

  // Apart from g, which is read for every arc.
  struct Record {
    Cost f;
    Cost h;
    std::uint32_t place;  // in the heap, or all ones once it has left
    NodeId parent;
  };

  struct KeyOf {
    const std::vector<Record>* records;
    Wide operator()(Slot slot) const { return Wide{(*records)[slot].f} << 64 | (*records)[slot].h; }
  };
  struct PlaceOf {
    std::vector<Record>* records;
    std::uint32_t& operator()(Slot slot) const { return (*records)[slot].place; }
  };
  // Boost's heap would allocate its own vector for each query.
  struct BorrowedVector {
    using size_type = std::size_t;
    std::vector<Slot>* slots;

    size_type size() const { return slots->size(); }
    bool empty() const { return slots->empty(); }
    Slot& operator[](size_type index) const { return (*slots)[index]; }
    Slot& back() const { return slots->back(); }
    void push_back(Slot slot) { slots->push_back(slot); }
    void pop_back() { slots->pop_back(); }
  };
  using Heap = boost::d_ary_heap_indirect<Slot, 4, boost::function_property_map<PlaceOf, Slot>,
                                          boost::function_property_map<KeyOf, Slot>, std::less<>,
                                          BorrowedVector>;

  // Holds slots and gives nodes. It looks empty once the last node is on top.
  template <class IsLast>
  struct StoppingQueue {
    BoostVoxelSearch& search;
    Heap& heap;
    IsLast is_last;
    Budget budget;
    bool over_limit = false;

    bool empty() {
      if (heap.empty()) return true;
      over_limit = !budget.spend();
      return over_limit || is_last(top());
    }
    NodeId top() const { return search.pages_[heap.top() / page] * page + heap.top() % page; }
    void push(NodeId node) const { heap.push(search.slot_of(node)); }
    void pop() const { heap.pop(); }
  };

  template <class Observer>
  struct Visitor : boost::default_bfs_visitor {
    BoostVoxelSearch& search;
    Heap& heap;
    Observer& observer;
    Cost tail_g = 0;
    Voxel tail_voxel{};

    void examine_vertex(NodeId node, const BoostVoxels& graph) {
      const Slot slot = search.slot_of(node);
      tail_g = search.g_[slot];
      tail_voxel = search.position(node);
      observer.expanded(forward, node, tail_g, {search.records_[slot].f});
      if constexpr (observed<Observer>) observer.generated(forward, out_degree(node, graph));
    }
    void finish_vertex(NodeId /*node*/, const BoostVoxels& /*graph*/) {
      observer.queued(forward, heap.size());
    }
    void gray_target(BoostVoxels::edge_descriptor edge, const BoostVoxels& graph) {
      const NodeId head = target(edge, graph);
      const Slot slot = search.slot_of(head);
      const Cost g = tail_g + edge.move->cost;
      const Cost held = search.g_[slot];
      if (g >= held) return;
      const NodeState before = held == infinite_cost                   ? NodeState::fresh
                               : search.records_[slot].place == absent ? NodeState::closed
                                                                       : NodeState::open;
      observer.opened(forward, head, edge.tail, g, before);
      search.label(slot, g, edge.tail, moved(tail_voxel, edge.move->step));
      before == NodeState::open ? heap.update(slot) : heap.push(slot);
    }
  };

  Voxel position(NodeId node) const { return graph_.map().layout().position(node); }

  Slot slot_of(NodeId node) {
    if (page_starts_[node / page] == absent) [[unlikely]] {
      add_page(node / page);
    }
    return page_starts_[node / page] + node % page;
  }

  [[gnu::noinline]] void add_page(NodeId number) {
    const std::size_t start = g_.size();
    pages_.push_back(number);
    g_.resize(start + page, infinite_cost);
    if (records_.size() < g_.size()) records_.resize(g_.size());
    page_starts_[number] = static_cast<Slot>(start);
  }

  void label(Slot slot, Cost g, NodeId parent, const Voxel& voxel) {
    Record& record = records_[slot];
    if (g_[slot] == infinite_cost) record.h = estimate_.at(voxel);
    g_[slot] = g;
    record.f = g + record.h;
    record.parent = parent;
  }

  BoostVoxels graph_;
  Estimate estimate_;
  Limits limits_;
  std::vector<Slot> page_starts_;
  std::vector<NodeId> pages_;  // those in use, in the order of their slots
  std::vector<Cost> g_;
  std::vector<Record> records_;
  std::vector<Slot> heap_slots_;
  std::vector<NodeId> path_;
};

}  // namespace pathlab::detail
