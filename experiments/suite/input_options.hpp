#pragma once

#include <string>
#include <vector>

#include <pathlab/experiments/plugin/options.hpp>
#include <pathlab/generators/formats/csv/layout.hpp>

// How a suite names the columns of a table, and nodes, for graphs and queries alike.
namespace pathlab::detail {

// `options` followed by `columns`, `header` and `separator`. `roles` are the keys of `columns`.
std::vector<Option> with_table_options(std::vector<Option> options,
                                       const std::vector<std::string>& roles);
Option decimal_option();
TableOptions table_options_in(const Options& options, const std::vector<std::string>& roles);

// A node as the suite names it: a plain name, or a cell [x, y].
std::string node_in(const Value& value);

}  // namespace pathlab::detail
