#pragma once

#include <pathlab/algorithms/search/depth_first/bts.hpp>
#include <pathlab/algorithms/search/depth_first/ida_star.hpp>
#include <pathlab/algorithms/search/depth_first/rbfs.hpp>

namespace pathlab::detail {

// Only IDA* takes a weight.
template <class Tree>
TreeAnswer<typename Tree::Position> search_tree(Tree& tree, const TreeMethod& method,
                                                const SearchOptions& options) {
  if (method.name == TreeMethod::bts) return budgeted_tree_search(tree, options.limits);
  if (method.name == TreeMethod::rbfs) return RecursiveBestFirst(tree).solve(options.limits);
  return ida_star(tree, method, options);
}

}  // namespace pathlab::detail
