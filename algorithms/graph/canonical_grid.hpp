#pragma once

#include <array>

#include <pathlab/algorithms/graph/grid.hpp>

namespace pathlab {

// A grid that offers only the moves of canonical paths, which take their diagonals first
// (Sturtevant and Rabin, "Canonical orderings on grids", IJCAI 2016). This is the pruning of jump
// point search without the jumps. It keeps a shortest path to every cell if there are 8 moves, no
// terrain, no corner cutting, a diagonal between 1 and 2, and cells are expanded at their true
// cost.
class CanonicalGrid {
 public:
  explicit CanonicalGrid(const Grid& grid) : grid_(grid), costs_(grid.costs()) {
    costs_.mean_degree = 2;  // a straight move has one successor, and a diagonal three
    onward_[arrival(0, 0)].fill(255);
    for (unsigned before = 0; before < 256; ++before) {
      for (unsigned turn = 0; turn < 4; ++turn) {
        const auto straight = [&](unsigned ahead) { return 1U << (turn + ahead) % 4; };
        const auto diagonal = [&](unsigned ahead) { return straight(ahead) << 4; };
        // A straight move goes on, and turns only where the parent could not take the diagonal.
        unsigned onward = straight(0);
        if ((before & diagonal(0)) == 0) onward |= straight(1) | diagonal(0);
        if ((before & diagonal(3)) == 0) onward |= straight(3) | diagonal(3);
        onward_[arrival(turn)][before] = static_cast<std::uint8_t>(onward);
        onward_[arrival(4 + turn)][before] =
            static_cast<std::uint8_t>(diagonal(0) | straight(0) | straight(1));
      }
    }
  }

  std::size_t node_count() const { return grid_.node_count(); }
  static bool directed() { return false; }
  const CostProfile& costs() const { return costs_; }
  void for_each_arc(Side side, NodeId node, auto&& visit) const {
    grid_.for_each_arc(side, node, visit);
  }

  const Grid& grid() const { return grid_; }

  // Visits the canonical moves from `node`, given that it was reached from `parent`. For the start,
  // pass the node as its own parent.
  void for_each_arc_after(NodeId parent, NodeId node, auto&& visit) const {
    grid_.for_each_move(node, moves_after(parent, node), grid_.step_costs(), visit);
  }

  unsigned moves_after(NodeId parent, NodeId node) const {
    const std::int64_t step = std::int64_t{node} - parent;
    const std::int64_t dy = int{step > 1} - int{step < -1};
    const auto& onward = onward_[arrival(step - dy * grid_.layout().stride(), dy)];
    return onward[grid_.legal_moves(parent)] & grid_.legal_moves(node);
  }

 private:
  static std::size_t arrival(std::int64_t dx, std::int64_t dy) {
    return static_cast<std::size_t>(3 * dy + dx + 4);
  }
  static std::size_t arrival(unsigned move) {
    return arrival(Grid::moves[move].dx, Grid::moves[move].dy);
  }

  const Grid& grid_;
  CostProfile costs_;
  // The set of moves to try, indexed by the move that arrived and then by the parent's legal moves.
  std::array<std::array<std::uint8_t, 256>, 9> onward_{};
};

}  // namespace pathlab
