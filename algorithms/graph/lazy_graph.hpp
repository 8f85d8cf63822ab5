#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include <pathlab/algorithms/graph/graph.hpp>

namespace pathlab::detail {

struct LazyArc {
  NodeId to;
  Cost cost;
};

// Makes the nodes of a LazyGraph. It numbers them from 0 as they are met, without large gaps.
class ArcSource {
 public:
  virtual ~ArcSource() = default;

  // Appends the arcs that leave the node, or on the backward side those that enter it.
  virtual void add_arcs(Side side, NodeId node, std::vector<LazyArc>& arcs) = 0;
  // Above every number that has been given out.
  virtual std::size_t node_count() const = 0;
  virtual std::size_t bytes() const = 0;
  // May forget all other nodes but the query's ends, and give their numbers to new ones.
  virtual void keep_only(std::span<const NodeId> /*nodes*/) {}
};

// A graph whose nodes are made as a search meets them, at one virtual call for each expansion. It
// serves one query on one thread. Outgrowing the memory limit throws std::length_error, and a g
// above the path bound std::overflow_error.
class LazyGraph {
 public:
  static constexpr bool grows = true;
  static constexpr bool has_wide_costs = true;

  LazyGraph(ArcSource& source, const CostProfile& costs, bool directed)
      : source_(source), costs_(costs), directed_(directed) {}

  std::size_t node_count() const { return source_.node_count(); }
  bool directed() const { return directed_; }
  const CostProfile& costs() const { return costs_; }
  std::size_t bytes() const { return source_.bytes() + allocated_bytes(arcs_); }

  // Keeps the graph, together with the `other_bytes` of whatever searches it, within the limit.
  void limit_memory(std::size_t limit, std::function<std::size_t()> other_bytes) {
    memory_limit_ = limit;
    other_bytes_ = std::move(other_bytes);
  }

  // As in SpaceGraph.
  struct Frontiers {
    std::size_t bytes = 0;
    bool use_their_queues = false;
  };
  Frontiers& frontiers() const { return frontiers_; }

  void for_each_arc(Side side, NodeId node, auto&& visit) const {
    // `visit` may ask for arcs too, so they are kept as a stack.
    const std::size_t first = arcs_.size();
    stack_arcs(side, node);
    const std::size_t end = arcs_.size();
    for (std::size_t index = first; index < end; ++index) {
      const LazyArc arc = arcs_[index];
      visit(arc.to, arc.cost);
    }
    arcs_.resize(first);
  }

  // A search that holds few nodes stays small if, whenever the graph is crowded, it names all that
  // it still holds. Those keep their numbers. It must not do so from within for_each_arc.
  bool is_crowded() const { return arcs_listed_ > crowd_; }
  void keep_only(std::span<const NodeId> nodes) const {
    source_.keep_only(nodes);
    arcs_listed_ = 0;
    crowd_ = std::max(least_crowd, nodes.size());
  }

 private:
  static constexpr std::size_t least_crowd = 4096;
  static constexpr std::size_t arcs_between_checks = 256;

  [[gnu::noinline]] void stack_arcs(Side side, NodeId node) const {
    const std::size_t first = arcs_.size();
    source_.add_arcs(side, node, arcs_);
    arcs_listed_ += arcs_.size() - first;
    arcs_unchecked_ += arcs_.size() - first;
    if (arcs_unchecked_ < arcs_between_checks || !other_bytes_) return;
    arcs_unchecked_ = 0;
    if (bytes() + other_bytes_() > memory_limit_)
      throw std::length_error("the search has reached its memory limit");
  }

  ArcSource& source_;
  CostProfile costs_;
  bool directed_;
  std::size_t memory_limit_ = 0;
  std::function<std::size_t()> other_bytes_;
  mutable Frontiers frontiers_;
  mutable std::vector<LazyArc> arcs_;
  mutable std::size_t arcs_unchecked_ = 0;
  mutable std::size_t arcs_listed_ = 0;  // since keep_only(); no more nodes than that are new
  mutable std::size_t crowd_ = least_crowd;
};

}  // namespace pathlab::detail
