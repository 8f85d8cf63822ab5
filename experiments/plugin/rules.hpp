#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include <pathlab/experiments/plugin/search_descriptors.hpp>

namespace pathlab::spaces {

// Any state space: moves may be one-way or free, costs are decimals, and a goal may be a test. A
// state is a text, which results show as it is, and two states are the same if their texts are.
// All threads use one Rules at once. An exception from a search's call fails that query's row.
class Rules {
 public:
  static constexpr std::size_t longest_state = 1'000'000;  // bytes

  struct Move {
    std::string next;
    double cost = 1;  // from 0 up
  };
  struct Problem {
    std::string start;
    std::string goal;  // a state, or the name of a test
    bool is_test = false;
  };
  // How a backward search finds the moves that lead to a state.
  enum class Reversal {
    none,
    same_moves,  // each move has an opposite move of the same cost
    listed,      // by add_reverse_moves
  };

  virtual ~Rules() = default;

  virtual std::vector<Problem> problems() const = 0;
  virtual void add_moves(const std::string& state, std::vector<Move>& moves) const = 0;

  virtual bool passes(const std::string& /*state*/, const std::string& /*test*/) const {
    throw std::logic_error("a problem has a goal test, so override passes()");
  }
  virtual Reversal reversal() const { return Reversal::none; }
  // Appends each state from which a move leads to this one, with that move's cost.
  virtual void add_reverse_moves(const std::string& /*state*/, std::vector<Move>& /*moves*/) const {
    throw std::logic_error("the reversal is `listed`, so override add_reverse_moves()");
  }
};

// Estimates the cost from a state to a goal, which is a state or the name of a test. It is infinite
// for a dead end. All threads may call it at once.
using RulesEstimate = std::function<double(const std::string& from, const std::string& to)>;

// The descriptor of a heuristic for Rules. `plan` refuses those that it does not suit.
HeuristicDescriptor describe_estimate(std::string name, std::string summary, Guarantee guarantee,
                                      std::vector<Option> options,
                                      std::function<RulesEstimate(const Rules&, Options&)> plan);

}  // namespace pathlab::spaces
