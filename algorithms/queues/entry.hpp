#pragma once

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab {

// Which of two nodes with equal keys goes first. Remaining ties go to the latest push.
struct Ties {
  enum Rule { high_g, low_g, lifo, fifo, name };

  Ties(Rule chosen, const NodeId* node_ranks = nullptr) : rule(chosen), ranks(node_ranks) {}
  bool operator==(Rule other) const { return rule == other; }

  Rule rule;
  // Only for `name`: each node's place in the order of names. They must outlive the search.
  const NodeId* ranks;
};

namespace detail {

using Key = std::int64_t;

// An entry of a queue. Entries are compared as if the three words were one long number. The ticket,
// which counts pushes, makes all entries differ, so every kind of queue pops them in the same
// order.
struct Entry {
  Key key;
  std::uint64_t tie;
  std::uint64_t ticket_and_node;

  NodeId node() const { return static_cast<NodeId>(ticket_and_node); }

  // Whether `first` is popped before `second`. It compiles to a subtraction with no branch.
  friend bool precedes(const Entry& first, const Entry& second) {
    const std::uint64_t raised = second.tie + (first.ticket_and_node < second.ticket_and_node);
    return (Wide{first.key} << 64 | first.tie) < (Wide{second.key} << 64 | raised);
  }

  // The same order, and quicker where the answer can be predicted.
  friend bool leaves_before(const Entry& first, const Entry& second) {
    if (first.key != second.key) return first.key < second.key;
    if (first.tie != second.tie) return first.tie < second.tie;
    return first.ticket_and_node < second.ticket_and_node;
  }
};

// For an entry that has just been made. Plain assignment may go through memory in wider pieces
// than were written there, which stalls the processor.
inline void copy_by_words(const Entry& from, Entry& to) {
  to.key = from.key;
  to.tie = from.tie;
  to.ticket_and_node = from.ticket_and_node;
}

// Its tie leaves room for the carry in `precedes`.
inline constexpr Entry after_all{infinite_cost, ~std::uint64_t{0} - 1, ~std::uint64_t{0}};

// Turns a tie rule into arithmetic, so that one comparison serves all. Names are left to the Heap.
class EntryMaker {
 public:
  explicit EntryMaker(Ties ties)
      : g_factor_(ties == Ties::high_g ? -1 : int{ties == Ties::low_g}),
        ticket_step_((ties == Ties::fifo ? std::uint64_t{1} : ~std::uint64_t{0}) << 32) {}

  void restart() { ticket_ = 0; }

  Entry operator()(Key key, Cost g, NodeId node) {
    ticket_ += ticket_step_;
    return {key, static_cast<std::uint64_t>(cost_limit + g_factor_ * g), ticket_ | node};
  }

 private:
  Cost g_factor_;
  std::uint64_t ticket_step_;
  std::uint64_t ticket_ = 0;
};

}  // namespace detail
}  // namespace pathlab
