#pragma once

#include <pathlab/experiments/report/data/results.hpp>

namespace pathlab::detail {

// Whether anything was built before the first query. Every search takes a moment to be set up.
bool has_preprocessing(const Footprint& footprint);

// When the time that an algorithm saves on queries has made up for its preprocessing.
struct Payoff {
  // What one would run instead: the fastest algorithm on the graph that has no preprocessing,
  // promises as much, and solved every query. Null if there is none.
  const Series* rival = nullptr;
  double queries = no_value;  // infinite if the rival is no slower
};

Payoff payoff_of(const Series& one, const Results& results);

}  // namespace pathlab::detail
