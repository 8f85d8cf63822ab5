#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::detail {

// Groups of nodes, each known by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  NodeId find(NodeId node) {
    for (; parent_[node] != node; node = parent_[node]) parent_[node] = parent_[parent_[node]];
    return node;
  }

  // Says whether the two were apart.
  bool join(NodeId first, NodeId second) {
    first = find(first);
    second = find(second);
    parent_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

 private:
  std::vector<NodeId> parent_;
};

}  // namespace pathlab::detail
