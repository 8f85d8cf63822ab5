#pragma once

#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/experiments/suite/suite.hpp>

// Steps that reading `graphs` and reading `algorithms` share.
namespace pathlab::detail {

std::vector<Option> joined(std::vector<Option> first, const std::vector<Option>& second);
// A list that is not empty, or a single entry standing for a list of one.
std::vector<Value> entries_of(const Value& list);
// The values of a key that chooses the component, and so is swept before the other options.
std::vector<Value> choices_of(const Value& value);
// Splits the name from the options, which then key the rows on their own.
SuiteEntry named(const Options& options, const std::string& fallback);
void check_entry_count(std::size_t count, const Value& entry);

template <class Entry>
void finish_entries(std::vector<Entry>& entries) {
  std::vector<SuiteEntry*> pointers;
  pointers.reserve(entries.size());
  for (Entry& entry : entries) pointers.push_back(&entry);
  assign_ids(pointers);
}

std::vector<GraphEntry> parse_graphs(const Options& suite, const Surroundings& surroundings);

}  // namespace pathlab::detail
