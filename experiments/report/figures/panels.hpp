#pragma once

#include <pathlab/experiments/report/figures/figures.hpp>

namespace pathlab::detail {

// The rows of one plot.
struct Panel {
  std::string name;   // for its files; empty if it has all that the figure selects
  std::string title;  // the same with the user's labels
  std::vector<const Series*> series;
  Selection rows;
};

// One for each combination of values under the request's `by`.
std::vector<Panel> panels_of(const FigureRequest& request, const Results& results);

}  // namespace pathlab::detail
