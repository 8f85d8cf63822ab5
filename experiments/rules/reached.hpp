#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_set>

#include <pathlab/experiments/rules/checked_moves.hpp>
#include <pathlab/experiments/rules/text_table.hpp>

namespace pathlab::detail {

// The states that moves reach from some starts, breadth first, written out for Boost.Graph. The
// searches that are checked play no part in it.
class Reached {
 public:
  using Texts = std::unordered_set<std::string>;

  // Stops beyond `most` states, at a kilobyte for each of them, or at one of the `endless` ones.
  Reached(const CheckedMoves& moves, Side side, std::span<const std::string> starts,
          std::size_t most, const Texts& endless = {});

  const TextTable& states() const { return states_; }
  // In the direction of the side.
  const std::vector<Arc>& arcs() const { return arcs_; }
  bool has_moves_of(NodeId node) const { return node + std::size_t{1} < first_arcs_.size(); }
  std::span<const Arc> arcs_of(NodeId node) const;
  bool is_whole() const { return is_whole_; }
  std::size_t bytes() const { return states_.bytes() + allocated_bytes(arcs_, first_arcs_); }

  // Breadth first from the starts, which must be among the states.
  std::vector<NodeId> nodes_from(std::span<const std::string> starts) const;
  // Those of the nodes that are the goal, or pass it as a test. For all threads.
  std::vector<NodeId> goals_among(const std::vector<NodeId>& nodes, const std::string& goal) const;

 private:
  bool grow(Side side, std::size_t most, const Texts& endless);
  void check_reversal(Side side) const;

  const CheckedMoves& moves_;
  TextTable states_;
  std::vector<Arc> arcs_;
  std::vector<std::size_t> first_arcs_{0};  // by node, as far as moves were listed
  bool is_whole_ = false;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<std::optional<bool>>> passes_;  // by test and node
};

// Tries to list all that a start can reach, and keeps the latest results. For all threads.
class WholeParts {
 public:
  WholeParts(const CheckedMoves& moves, std::string space, std::size_t most)
      : moves_(moves), space_(std::move(space)), most_(most) {}

  // It may hold further states. Null if there are too many.
  std::shared_ptr<const Reached> around(std::span<const std::string> starts) const;
  // A fault among the states that a start reaches is thrown again for all that begins there.
  void note_fault(const std::string& start, const OutsideFailure& fault) const;
  void recall_fault(const std::string& start) const;

 private:
  const CheckedMoves& moves_;
  std::string space_;  // its name, for a note
  std::size_t most_;
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const Reached>> recent_;
  mutable Reached::Texts endless_;
  mutable std::mutex faults_mutex_;  // a search must not wait for another thread's try
  mutable std::map<std::string, OutsideFailure> faults_;
};

}  // namespace pathlab::detail
