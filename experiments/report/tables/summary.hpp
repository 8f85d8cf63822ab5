#pragma once

#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/tables/table.hpp>
#include <pathlab/experiments/report/text/presentation.hpp>

namespace pathlab::detail {

// For each family of graphs a table of effort and, where there is something to say, tables of
// answers, preprocessing and counters.
std::vector<Table> summary_tables(const Results& results, const Presentation& words);

// The summary's tables have a row for each algorithm, and grow a column at a time. The title is the
// family and the subject.
Table with_algorithms(std::string_view subject, const Comparison& cells, const Presentation& words);
// `origins`, if any, give the entries their marks, which the table's notes then explain.
void add_column(Table& table, const Table::Heading& heading, const std::vector<std::string>& texts,
                const std::vector<TimeOrigin>& origins = {});

// For one family: what each algorithm built before the first query, and when that pays off. It has
// no columns of numbers if nothing was built.
Table preprocessing_table(const Results& results, const Comparison& cells,
                          const Presentation& words);

// The notes of graphs and configurations, each once. Where the graphs of a family have notes that
// differ only in their numbers, the first stands for all.
std::vector<std::string> family_notes(const Comparison& cells, const Presentation& words);

}  // namespace pathlab::detail
