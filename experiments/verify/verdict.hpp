#pragma once

#include <string>

#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/experiments/plugin/search_descriptors.hpp>
#include <pathlab/experiments/verify/status.hpp>

// This folder decides whether to believe a search. The oracle gives the optimum and replays paths,
// `judge` holds an answer to its promise, and the audit holds a heuristic to its declaration. None
// of it shares search or graph code with what it checks.
namespace pathlab::detail {

// A path, walked step by step.
struct Replay {
  Cost cost = 0;
  std::string fault;  // why it is no path from the source to the target; empty if it is one
};

struct Verdict {
  Status status;
  std::string fault;  // why it is wrong
};

// `replay` matters only for an answer that has a path. `unit` is for the fault's text.
Verdict judge_exactly(const Answer& answer, const Replay& replay, const Optimum& optimum,
                      const Promise& promise, Cost unit);

// The same for one of an anytime search's solutions, whose bound is absent if the search promises
// nothing. `best_found` is the cost of a path that is known to be real. Returns the fault, if any.
std::string solution_fault(Cost cost, std::optional<Fraction> bound, const Replay& replay,
                           const Optimum& optimum, Cost best_found, Cost unit);

// Where no optimum is known, any real path is an upper bound on it. Returns how a rival's path
// shows that a promise was broken, or nothing. That all agree proves nothing.
std::string refutation(Cost cost, std::optional<double> bound, Cost rival_cost,
                       const std::string& rival, Cost unit);

}  // namespace pathlab::detail
