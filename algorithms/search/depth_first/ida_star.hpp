#pragma once

#include <optional>

#include <pathlab/algorithms/search/depth_first/bounded_pass.hpp>

namespace pathlab::detail {

// IDA* (Korf, "Depth-first iterative-deepening: an optimal admissible tree search", Artificial
// Intelligence, 1985) repeats a depth-first search, each time up to the least f that the last one
// left out. Without a table it expands a node once for each path to it.
template <class Tree>
auto ida_star(Tree& tree, const TreeMethod& method, const SearchOptions& options) {
  BoundedPasses<Tree> passes(tree, options);
  std::optional<TranspositionTable> table;
  if (method.table_bytes > 0) table.emplace(tree.words_of(tree.root()).size(), method);
  auto& answer = passes.answer();
  for (Cost threshold = passes.root_key();
       threshold != infinite_cost && answer.outcome == Outcome::unreachable;) {
    tree.begin({threshold, options.weight.denominator});
    if (table) table->begin_iteration();
    threshold = (table ? passes.run({threshold}, &*table) : passes.run({threshold})).least_beyond;
  }
  if (table) answer.bytes += table->peak_bytes();
  return std::move(answer);
}

}  // namespace pathlab::detail
