#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>
#include <vector>

#include <pathlab/algorithms/graph/growing_array.hpp>
#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/algorithms/queues/step_queue.hpp>
#include <pathlab/algorithms/voxels/voxel_key_steps.hpp>
#include <pathlab/algorithms/voxels/voxel_numbers.hpp>

namespace pathlab {

// A* (see search/astar.hpp) on voxels, with the queue of GridAStar. It expands exactly the nodes
// that AStar does. With a distance of zero it is Dijkstra's algorithm.
class VoxelAStar {
 public:
  // Whether this class can serve.
  static bool suits(const VoxelGrid& grid, const VoxelDistance& heuristic,
                    const SearchOptions& options) {
    const detail::VoxelKeySteps steps(grid.map().moves(), heuristic,
                                      LinearPriority(options.weight));
    return options.queue == QueueKind::bucket &&
           (options.ties == Ties::high_g || options.ties == Ties::lifo) &&
           steps.steps().front() == 0;
  }

  VoxelAStar(const VoxelGrid& grid, const VoxelDistance& heuristic, const SearchOptions& options,
             Side side = forward)
      : grid_(grid),
        heuristic_(heuristic),
        f_(options.weight),
        limits_(options.limits),
        side_(side),
        steps_(grid.map().moves(), heuristic, f_),
        numbers_(grid.node_count()),
        // Where estimates are 0, nodes with one key have one g.
        queue_(steps_.steps(),
               options.ties == Ties::high_g && f_(0, heuristic.across({1, 0, 0})) > 0) {}

  // Throws std::length_error at the memory limit.
  template <class Observer = Unobserved>
  [[gnu::flatten]] Answer solve(Query query, Observer&& observer = {}) {
    const NodeId start = start_of(query, side_);
    const NodeId goal = goal_of(query, side_);
    restart(start, goal);
    observer.opened(side_, start, start, 0, NodeState::fresh);
    observer.queued(side_, 1);

    Budget budget(limits_);
    while (queue_.fill_level(WithoutMoves{&labels_[0]})) {
      if (!budget.spend()) return {Outcome::limit};
      const NodeId number = queue_.pop();
      const NodeId node = numbers_.node_of(number);
      const Cost g = (labels_[number] &= ~open_bit) >> g_shift;
      observer.expanded(side_, node, g, {queue_.key(), f_.scale()});
      if (node == goal) return {Outcome::found, g, path_between(start, goal)};
      expand(node, g, observer);
      if constexpr (detail::observed<Observer>) observer.queued(side_, queue_.size());
    }
    return {Outcome::unreachable};
  }

  // A small number for a node that the running search has reached.
  NodeId number_of(NodeId node) const { return numbers_.find(node); }

  void limit_memory(std::size_t bytes) { memory_limit_ = bytes; }
  // By the last query, with so many entries in its queue.
  std::size_t bytes_in_use(std::size_t entries) const {
    return labels_.bytes() + numbers_.bytes_in_use() + entries * sizeof(detail::StepQueue::Item);
  }
  std::size_t workspace_bytes() const {
    return std::max(most_label_bytes_, labels_.bytes()) + numbers_.bytes() + queue_.bytes() +
           detail::allocated_bytes(path_);
  }

 private:
  static constexpr NodeId run = VoxelLayout::run;
  static constexpr std::size_t least_crowd = 1 << 18;

  // A label is one word:  g | the move that led here, in 5 bits | 1 if open.
  using Label = std::int64_t;
  static constexpr int g_shift = 6;
  static constexpr Label open_bit = 1;
  static constexpr Label move_bits = 31 << 1;
  static constexpr Label fresh = std::numeric_limits<Label>::max();

  // The labels as the queue reads them, so that the move breaks no tie.
  struct WithoutMoves {
    const Label* labels;
    Label operator[](NodeId number) const { return labels[number] & ~move_bits; }
  };

  [[gnu::noinline]] void restart(NodeId start, NodeId goal) {
    most_label_bytes_ = std::max(most_label_bytes_, labels_.bytes());
    numbers_.clear();
    labels_.clear();
    crowded_at_ = least_crowd;
    heuristic_.aim(goal, side_);
    queue_.restart(f_(0, heuristic_(start)));
    const NodeId number = add_run(start);
    labels_[number] = open_bit;
    queue_.push(0, number);
  }

  // Keys never fall, so no closed node is improved.
  void expand(NodeId node, Cost g, auto& observer) {
    const auto& lanes = steps_.lanes_at(heuristic_.from_goal(grid_.layout().position(node)));
    const unsigned legal = grid_.legal_moves(node);
    for (unsigned left = legal & improving_moves(node, g); left != 0; left &= left - 1) {
      const int move = std::countr_zero(left);
      const NodeId next = grid_.neighbour(node, move);
      const Cost next_g = g + VoxelGrid::cost_of(move);
      NodeId number = numbers_.find(next);
      if (number < run) number = add_run(next);
      observer.opened(side_, next, node, next_g,
                      labels_[number] == fresh ? NodeState::fresh : NodeState::open);
      labels_[number] = next_g << g_shift | move << 1 | open_bit;
      queue_.push(lanes[move], number);
    }
    if constexpr (detail::observed<decltype(observer)>) {
      observer.generated(side_, static_cast<std::size_t>(std::popcount(legal)));
    }
  }

  // The moves that would improve a neighbour's label, legal or not. It looks at all without a
  // branch, which is safe since a voxel that has no number yet finds a fresh label.
  unsigned improving_moves(NodeId node, Cost g) const {
    // Mostly each row of the cube lies within one run, and so needs only one number.
    if ((node - 1) % run < run - 2) {
      std::array<const Label*, 9> rows;
#pragma GCC unroll 9
      for (int row = 0; row < 9; ++row)
        rows[row] = &labels_[numbers_.run_of(grid_.row_start(node, row))] + (node - 1) % run;
      return improving_among(g, [&](int move) {
        return rows[VoxelGrid::places[move] / 3][VoxelGrid::places[move] % 3];
      });
    }
    return improving_among(
        g, [&](int move) { return labels_[numbers_.find(grid_.neighbour(node, move))]; });
  }

  unsigned improving_among(Cost g, const auto& label_after) const {
    // Each class of moves has a sum of its own, so the processor can work on all at once.
    const auto among = [&](int first, int end) {
      const Label offered = (g + VoxelGrid::cost_of(first)) << g_shift | move_bits | open_bit;
      unsigned improving = 0;
      // Compared as unsigned, the result is the carry flag, and adding it is one instruction.
#pragma GCC unroll 12
      for (int move = end - 1; move >= first; --move) {
        improving = 2 * improving + (static_cast<std::uint64_t>(offered) <
                                     static_cast<std::uint64_t>(label_after(move)));
      }
      return improving << first;
    };
    return among(0, 6) | (grid_.map().moves() == 6 ? 0 : among(6, 18) | among(18, 26));
  }

  // Returns the node's number.
  [[gnu::noinline]] NodeId add_run(NodeId node) {
    const NodeId number = numbers_.add(node);
    while (labels_.size() < numbers_.count()) labels_.push_back(fresh);
    if (labels_.size() % 1024 == 0) check_memory();
    return number;
  }

  // A voxel is queued several times, and most of its entries lie beyond the optimum and never come
  // up. In a long search they would take far more room than the labels.
  void check_memory() {
    if (queue_.size() > crowded_at_) {
      queue_.drop_closed(&labels_[0]);
      crowded_at_ = std::max(least_crowd, 2 * queue_.size());
    }
    if (bytes_in_use(queue_.size()) > memory_limit_)
      throw std::length_error("the search has reached its memory limit");
  }

  [[gnu::noinline]] std::span<const NodeId> path_between(NodeId start, NodeId goal) {
    path_.assign(1, goal);
    for (NodeId node = goal; node != start; path_.push_back(node))
      node -= grid_.neighbour(0, static_cast<int>(labels_[numbers_.find(node)] & move_bits) >> 1);
    if (side_ == forward) std::ranges::reverse(path_);
    return path_;
  }

  const VoxelGrid& grid_;
  VoxelDistance heuristic_;
  LinearPriority f_;
  Limits limits_;
  Side side_;
  detail::VoxelKeySteps steps_;
  detail::VoxelNumbers numbers_;
  detail::GrowingArray<Label> labels_;  // by number
  detail::StepQueue queue_;             // of numbers
  std::vector<NodeId> path_;
  std::size_t crowded_at_ = least_crowd;  // entries
  std::size_t most_label_bytes_ = 0;
  std::size_t memory_limit_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace pathlab
