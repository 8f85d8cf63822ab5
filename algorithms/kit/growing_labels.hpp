#pragma once

#include <stdexcept>
#include <type_traits>
#include <vector>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/algorithms/graph/growing_array.hpp>
#include <pathlab/algorithms/kit/label_store.hpp>

namespace pathlab::detail {

// Labels for a graph whose nodes are made as they are met. Such searches are limited by memory, so
// a label is only one word with twice g, plus 1 if open, and the parent: 8 bytes on a puzzle, and
// 12 with wide costs. A node past the end of the array has not been reached.
template <class Word>
class GrowingLabels {
 public:
  GrowingLabels(std::size_t /*node_count*/, Cost path_bound) : path_bound_(path_bound) {}

  void reset() { labels_.clear(); }

  bool reached(NodeId node) const { return word(node) != fresh; }
  bool closed(NodeId node) const { return (word(node) & 1) == 0; }
  NodeState state(NodeId node) const {
    if (!reached(node)) return NodeState::fresh;
    return still_open(node) ? NodeState::open : NodeState::closed;
  }
  bool improves(NodeId node, Cost g) const { return !reached(node) || g < this->g(node); }

  // These are for nodes that have been reached.
  bool still_open(NodeId node) const { return (labels_[node].word & 1) != 0; }
  Cost g(NodeId node) const { return static_cast<Cost>(labels_[node].word / 2); }
  NodeId parent(NodeId node) const { return labels_[node].parent; }
  void close(NodeId node) { labels_[node].word &= ~Word{1}; }

  void open(NodeId node, Cost g, NodeId parent) {
    if constexpr (sizeof(Word) == sizeof(Cost)) {
      if (g > path_bound_) throw std::overflow_error("a path costs more than the graph's bound");
    } else if (g > (Cost{1} << 31) - 2) {
      throw std::length_error("a path costs more than a label can hold");
    }
    while (labels_.size() <= node) labels_.push_back({fresh, no_node});
    labels_[node] = {static_cast<Word>(2 * g + 1), parent};
  }

  // Appends the node's parent, its parent, and so on to the start.
  void append_ancestors(NodeId node, std::vector<NodeId>& path) const {
    for (; parent(node) != node; node = parent(node)) path.push_back(parent(node));
  }

  std::size_t bytes() const { return labels_.bytes(); }

 private:
  static constexpr Word fresh = ~Word{0};

  struct [[gnu::packed, gnu::aligned(4)]] Label {
    Word word;
    NodeId parent;
  };

  Word word(NodeId node) const { return node < labels_.size() ? Word{labels_[node].word} : fresh; }

  GrowingArray<Label> labels_;
  Cost path_bound_;
};

template <class G>
using LabelsFor = std::conditional_t<
    Grows<G>, GrowingLabels<std::conditional_t<HasWideCosts<G>, std::uint64_t, std::uint32_t>>,
    Labels<>>;

}  // namespace pathlab::detail
