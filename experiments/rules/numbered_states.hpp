#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <pathlab/experiments/rules/text_table.hpp>

namespace pathlab::detail {

// What node numbers mean to a heuristic. A search, an audit and the space itself each number states
// in their own way, and a heuristic may be wrapped in others that pass only numbers on. So the
// numbering in force is kept for each thread.
class NumberedStates {
 public:
  virtual ~NumberedStates() = default;

  // A state, or a marked goal test.
  virtual const std::string& state(NodeId node) const = 0;
  // What a heuristic is aimed at by this number.
  virtual const std::string& goal(NodeId node, Side /*side*/) const { return state(node); }
  // States that are likely to be estimated together with this one.
  virtual std::vector<std::string> siblings(NodeId /*node*/) const { return {}; }

  // Puts a numbering in force while it exists.
  class InForce {
   public:
    explicit InForce(const NumberedStates& states) : outer_(std::exchange(in_force_, &states)) {}
    InForce(const InForce&) = delete;
    ~InForce() { in_force_ = outer_; }

   private:
    const NumberedStates* outer_;
  };
  // The one in force, or else this one.
  const NumberedStates& or_in_force() const { return in_force_ != nullptr ? *in_force_ : *this; }

 private:
  static inline thread_local const NumberedStates* in_force_ = nullptr;
};

// A heuristic of states as texts, in the form that searches take.
class TextHeuristic {
 public:
  using Toward = std::function<Cost(const NumberedStates&, NodeId)>;
  using Aim = std::function<Toward(const std::string& goal, Side)>;

  TextHeuristic(const NumberedStates& space, Aim aim, std::size_t bytes = 0)
      : space_(&space), aim_(std::move(aim)), bytes_(bytes) {}

  void aim(NodeId goal, Side side) {
    states_ = &space_->or_in_force();
    toward_ = aim_(states_->goal(goal, side), side);
  }
  Cost operator()(NodeId node) const {
    return is_test(states_->state(node)) ? 0 : toward_(*states_, node);
  }
  std::size_t table_bytes() const { return bytes_; }

 private:
  const NumberedStates* space_;
  Aim aim_;
  std::size_t bytes_;
  const NumberedStates* states_ = nullptr;
  Toward toward_;
};

}  // namespace pathlab::detail
