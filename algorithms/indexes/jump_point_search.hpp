#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <span>
#include <vector>

#include <pathlab/algorithms/heuristics/grid_distance.hpp>
#include <pathlab/algorithms/indexes/jump_rules.hpp>
#include <pathlab/algorithms/indexes/short_queue.hpp>
#include <pathlab/algorithms/kit/label_store.hpp>
#include <pathlab/algorithms/kit/show.hpp>

namespace pathlab {

// Jump point search (Harabor and Grastien, "Online graph pruning for pathfinding on grid maps",
// AAAI 2011, and "Improving jump point search", ICAPS 2014) is A* that queues only the cells at
// which a shortest path may have to turn. A jump between two such cells is some diagonal steps and
// then some straight ones, and `Jumps`, a JumpScanner or a JumpTable, finds them.
//
// It needs a grid with 8 moves, no terrain and no corner cutting, whose diagonal costs from one to
// two straight steps.
// Jumps do not stop at the target, so each expansion first asks whether one jump would reach it.
template <class Jumps>
class JumpPointSearch {
 public:
  JumpPointSearch(const Grid& grid, const Jumps& jumps, Cost straight, Cost diagonal,
                  const Limits& limits = {})
      : grid_(grid),
        jumps_(jumps),
        offsets_(detail::move_offsets(grid.layout())),
        straight_(straight),
        diagonal_(diagonal),
        limits_(limits),
        distance_(grid.layout(), straight, diagonal),
        labels_(grid.node_count(), grid.costs().path_bound) {
    const std::size_t width = grid.layout().stride();
    // Each step of the four diagonals scans twice.
    found_.resize(8 * std::min(width, grid.node_count() / width) + 8);
    for (unsigned move = 0; move < 4; ++move) {
      for (unsigned before = 0; before < 256; ++before)
        onward_[move][before] = 1 << move | detail::forced_turns(move, before, 255);
    }
  }

  template <class Observer = Unobserved>
  [[gnu::flatten]] Answer solve(Query query, Observer&& observer = {}) {
    const auto open = [&](NodeId node, NodeId parent, Cost g, unsigned arrival) {
      observer.opened(forward, node, parent, g, labels_.state(node));
      labels_.open(node, g, parent);
      kit::show_cost(observer, "h", distance_(node), node);
      queue_.push({g + distance_(node), node, arrival});
      observer.queued(forward, queue_.size());
      if constexpr (requires { jumps_.prefetch(node); }) jumps_.prefetch(node);
    };
    labels_.reset();
    queue_.clear();
    distance_.aim(query.target, forward);
    clear_steps_ = {};
    open(query.source, query.source, 0, 0);

    Budget budget(limits_);
    while (!queue_.empty()) {
      const auto [f, node, arrival] = queue_.pop();
      if (!labels_.still_open(node)) continue;
      if (!budget.spend()) return {Outcome::limit};
      labels_.close(node);
      const Cost g = labels_.g(node);
      observer.expanded(forward, node, g, {f, 1});
      if (node == query.target) return {Outcome::found, g, walk(query)};
      // A direct jump to the target costs exactly h, so no other successor can do better.
      if (can_jump_to_target(node, query.target)) [[unlikely]] {
        observer.generated(forward, 1);
        if (is_better(query.target, f)) open(query.target, node, f, 0);
        continue;
      }
      const unsigned moves =
          grid_.legal_moves(node) & (node == query.source ? 255 : onward(node, arrival));
      const std::span<Successor> successors = find_jumps(node, g, moves);
      observer.generated(forward, successors.size());
      for (const Successor& next : successors) {
        if (is_better(next.node, next.g)) open(next.node, node, next.g, next.arrival);
      }
    }
    return {Outcome::unreachable};
  }

  std::size_t workspace_bytes() const {
    return labels_.bytes() + queue_.bytes() + detail::allocated_bytes(found_, path_);
  }
  static constexpr RecordSizes record_sizes() {
    return {.entry = sizeof(detail::ShortQueue::Item)};
  }

 private:
  struct Successor {
    Cost g;
    NodeId node;
    unsigned arrival;
  };
  struct Leg {
    unsigned move;
    NodeId steps;
  };

  unsigned onward(NodeId node, unsigned arrival) const {
    return onward_[arrival][grid_.legal_moves(node - offsets_[arrival])];
  }

  // A path of jumps may cross itself, and so cost more than the path bound, which is the most that
  // a label can hold.
  bool is_better(NodeId node, Cost g) const {
    return labels_.improves(node, g) && g <= grid_.costs().path_bound;
  }

  // Whether a scan finds anything is hard to predict, so every result is written, and only the
  // real ones are kept.
  std::span<Successor> find_jumps(NodeId node, Cost g, unsigned moves) {
    Successor* end = found_.data();
    const auto note = [&](NodeId next, NodeId diagonals, NodeId straights, unsigned arrival) {
      *end = {g + diagonals * diagonal_ + straights * straight_, next, arrival};
      end += straights != 0;
    };
    for (unsigned left = moves & 15; left != 0; left &= left - 1)
      jumps_.straight_jump(node, std::countr_zero(left), note);
    for (unsigned left = moves & ~15U; left != 0; left &= left - 1)
      jumps_.diagonal_jumps(node, std::countr_zero(left), note);
    return {found_.data(), end};
  }

  // The diagonal and the straight part of the jump between two cells.
  std::array<Leg, 2> legs(NodeId from, NodeId to) const {
    const auto [from_x, from_y] = grid_.layout().position(from);
    const auto [to_x, to_y] = grid_.layout().position(to);
    const auto across = static_cast<NodeId>(std::abs(to_x - from_x));
    const auto down = static_cast<NodeId>(std::abs(to_y - from_y));
    const bool west = to_x < from_x;
    const bool south = to_y > from_y;
    const unsigned diagonal = 4U + 2 * west + (west != south);
    const unsigned straight = across > down ? 1U + 2 * west : 2U * south;
    const NodeId diagonals = std::min(across, down);
    return {{{diagonal, diagonals}, {straight, across + down - 2 * diagonals}}};
  }

  bool can_move(NodeId node, unsigned move) const {
    return (grid_.legal_moves(node) >> move & 1) != 0;
  }

  // The straight part is checked first, and backward from the target, since `clear_steps_`
  // remembers that work for the whole query.
  bool can_jump_to_target(NodeId node, NodeId target) {
    const auto [diagonal, straight] = legs(node, target);
    const unsigned back = straight.move ^ 2;
    for (NodeId& clear = clear_steps_[back]; clear < straight.steps; ++clear) {
      if (!can_move(target + clear * offsets_[back], back)) return false;
    }
    for (NodeId step = 0; step < diagonal.steps; ++step, node += offsets_[diagonal.move]) {
      if (!can_move(node, diagonal.move)) return false;
    }
    return true;
  }

  // Every cell of the path, found from its end.
  std::span<const NodeId> walk(Query query) {
    const auto most_cells = static_cast<std::size_t>(labels_.g(query.target) / straight_) + 1;
    if (path_.size() < most_cells) path_.resize(most_cells);
    NodeId* const end = path_.data() + most_cells;
    NodeId* first = end - 1;
    NodeId node = *first = query.target;
    while (node != query.source) {
      const auto [diagonal, straight] = legs(labels_.parent(node), node);
      for (const auto [move, steps] : {straight, diagonal}) {
        const NodeId offset = offsets_[move];
        for (NodeId step = 0; step < steps; ++step) *--first = node -= offset;
      }
    }
    return {first, end};
  }

  const Grid& grid_;
  const Jumps& jumps_;
  std::array<NodeId, 8> offsets_;
  Cost straight_;
  Cost diagonal_;
  Limits limits_;
  GridDistance distance_;
  // The moves worth trying, by the move that arrived and then by the legal moves of the cell
  // before.
  std::array<std::array<std::uint8_t, 256>, 4> onward_{};
  detail::Labels<> labels_;
  detail::ShortQueue queue_;
  std::array<NodeId, 4>
      clear_steps_{};  // how far each straight move from the target is known to go
  std::vector<Successor> found_;
  std::vector<NodeId> path_;
};

}  // namespace pathlab
