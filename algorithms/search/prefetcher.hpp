#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/algorithms/search/search.hpp>

namespace pathlab::detail {

// Renumbering puts neighbours into the same block of nodes. A search that opens one node of a block
// soon needs most of the others, so their labels, arcs and points are asked for at once. This
// changes only the time, and does nothing on graphs that store no arcs.
template <Graph G>
class BlockPrefetcher {
 public:
  template <Heuristic H>
  BlockPrefetcher(const G& graph, Side side, const H& heuristic)
      : graph_(graph),
        side_(side),
        stamps_(StoresArcs<G> ? graph.node_count() / block_size + 1 : 0) {
    if constexpr (ReadsPoints<H>) points_ = heuristic.points();
  }

  // When the stamp wraps round, a few blocks look fetched and are not, which does no harm.
  void reset() { ++stamp_; }

  void opened(NodeId node, const auto& labels) {
    if constexpr (StoresArcs<G>) {
      if (stamps_[node / block_size] != stamp_) [[unlikely]] {
        fetch_block(node / block_size, labels);
      }
    }
  }

  std::size_t bytes() const { return allocated_bytes(stamps_); }

 private:
  static constexpr NodeId block_size = 16;

  [[gnu::noinline]] void fetch_block(NodeId block, const auto& labels) {
    stamps_[block] = stamp_;
    const NodeId first = block * block_size;
    const auto count = std::min<NodeId>(block_size, graph_.node_count() - first);
    fetch(std::span(labels.words() + first, count));
    fetch(std::span(labels.parents() + first, count));
    if (!points_.empty()) fetch(points_.subspan(first, count));
    fetch(graph_.arcs(side_, first, first + count));
  }

  // GCC drops a call that does nothing but prefetch, unless it is inlined first.
  template <class Item>
  [[gnu::always_inline]] static void fetch(std::span<Item> items) {
    constexpr std::size_t line = 64;
    // A hub's arcs would push everything else out of the cache.
    const std::size_t bytes = std::min(items.size_bytes(), 64 * line);
    const auto* first = reinterpret_cast<const char*>(items.data());
    for (std::size_t offset = 0; offset < bytes; offset += line) {
      __builtin_prefetch(first + offset);
    }
    __builtin_prefetch(first + bytes);
  }

  const G& graph_;
  Side side_;
  std::span<const Point> points_;
  std::vector<std::uint8_t> stamps_;
  std::uint8_t stamp_ = 0;
};

}  // namespace pathlab::detail
