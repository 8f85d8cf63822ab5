#pragma once

#include <string>

#include <pathlab/algorithms/search/search.hpp>
#include <pathlab/experiments/suite/instance.hpp>
#include <pathlab/experiments/suite/search_descriptors.hpp>
#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/experiments/verify/status.hpp>

namespace pathlab::detail {

struct Verdict {
  Status status;
  std::string fault;  // why it is wrong
};

// Replays the answer's path on the oracle's arcs, and holds its cost to the promise. `query` has
// the source's node numbers, and the answer the packed graph's.
Verdict judge(const Instance& instance, const Oracle& oracle, Query query,
              std::optional<Cost> optimum, const Answer& answer, const Promise& promise);

}  // namespace pathlab::detail
