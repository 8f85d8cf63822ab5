#pragma once

#include <vector>

#include <pathlab/algorithms/voxels/voxel_layout.hpp>

namespace pathlab::detail {

// Gives small numbers to the voxels that one search meets, so that its labels fit a short array.
// A run of neighbouring nodes gets its numbers when the first of them is met. The numbers below
// `run` stand for all nodes that have none yet.
class VoxelNumbers {
 public:
  static constexpr NodeId run = VoxelLayout::run;

  explicit VoxelNumbers(std::size_t node_count) : first_numbers_(node_count / run + 1) {}

  // The first number of the node's run.
  NodeId run_of(NodeId node) const { return first_numbers_[node / run]; }
  NodeId find(NodeId node) const { return run_of(node) + node % run; }
  NodeId add(NodeId node) {
    if (first_numbers_[node / run] == 0) [[unlikely]] {
      first_nodes_.push_back(node / run * run);
      first_numbers_[node / run] = static_cast<NodeId>(count()) - run;
    }
    return find(node);
  }
  NodeId node_of(NodeId number) const { return first_nodes_[number / run] + number % run; }
  std::size_t count() const { return first_nodes_.size() * run; }

  // Takes time only for the runs that were met.
  void clear() {
    for (const NodeId node : first_nodes_) first_numbers_[node / run] = 0;
    first_nodes_.resize(1);
  }

  // What this search uses, and what is held from one to the next.
  std::size_t bytes_in_use() const { return 2 * sizeof(NodeId) * first_nodes_.size(); }
  std::size_t bytes() const { return allocated_bytes(first_numbers_, first_nodes_); }

 private:
  std::vector<NodeId> first_numbers_;
  std::vector<NodeId> first_nodes_{0};
};

}  // namespace pathlab::detail
