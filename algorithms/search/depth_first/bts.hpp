#pragma once

#include <algorithm>

#include <pathlab/algorithms/search/depth_first/bounded_pass.hpp>

namespace pathlab::detail {

// Budgeted tree search (Helmert, Lattimore, Lelis, Orseau and Sturtevant, "Iterative budgeted
// exponential search", IJCAI 2019) is IDA* for as long as each pass doubles the work. When one does
// not, it looks for a threshold that takes two to eight times the work, by doubling steps and then
// by halving. That may lie above the optimum, so a pass goes on until its best path is proved.
template <class Tree>
auto budgeted_tree_search(Tree& tree, const Limits& limits) {
  BoundedPasses<Tree> passes(tree, {.limits = limits});
  auto& answer = passes.answer();
  Cost lower = passes.root_key();  // no path costs less
  const auto is_over = [&] { return answer.cost <= lower || answer.outcome == Outcome::limit; };
  const auto run = [&](Cost threshold, std::int64_t expansions) {
    tree.begin({lower, 1});
    const Pass pass = passes.run({std::min(threshold, answer.cost - 1), lower, expansions});
    if (!pass.cut_short) lower = std::max(lower, pass.least_beyond);
    return pass;
  };

  std::int64_t work = 0;
  Cost step = 0;
  while (!is_over()) {
    const Cost last_threshold = lower;
    Pass pass = run(lower, PassLimits{}.expansions);
    // The paper's steps start from 1, which means nothing in a unit of our choosing. These start
    // from half the last one that was taken, or from the rise that IDA* would make.
    step = std::max(step / 4, lower - last_threshold);
    Cost too_high = infinite_cost;  // a threshold that takes too much work
    while (!is_over() && lower < too_high && (pass.cut_short || pass.expanded < 2 * work)) {
      const bool is_rising = too_high == infinite_cost;
      pass = run(lower + (is_rising ? step : (too_high - lower) / 2), 8 * work);
      if (is_rising) step = std::min(2 * step, cost_limit);
      if (pass.cut_short) too_high = pass.highest_within;
    }
    work = std::max(pass.expanded, 2 * work);
  }
  return std::move(answer);
}

}  // namespace pathlab::detail
