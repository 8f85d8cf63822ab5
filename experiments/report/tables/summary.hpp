#pragma once

#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/tables/table.hpp>

namespace pathlab::detail {

// For each family of graphs a table of effort, and one of answers where they are not all optimal.
std::vector<Table> summary_tables(const Results& results);

// The notes of graphs and configurations, each once. Where the graphs of a family have notes that
// differ only in their numbers, the first stands for all.
std::vector<std::string> family_notes(const Comparison& cells);

// For a run that lacks rows: which shards or graphs, or what to do.
std::string what_is_missing(const Results& results);

// The verdict, then whatever else a reader must know before trusting the numbers.
std::vector<std::string> verdict_lines(const Results& results);

}  // namespace pathlab::detail
