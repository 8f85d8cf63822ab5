#pragma once

#include <map>
#include <string>
#include <vector>

#include <pathlab/experiments/suite/suite.hpp>

namespace pathlab::detail {

// Each scalar option under its dotted name, such as "algorithm.heuristic.count".
std::map<std::string, std::string> option_columns(const Options& options,
                                                  const std::string& prefix);

// The entry's `sweep`, under the same names.
std::map<std::string, std::string> sweep_columns(const SuiteEntry& entry,
                                                 const std::string& prefix);

// A digest of the lists and maps among the options, such as `edges`, which have no column.
std::string structure_digest(const Options& options);

// A file's name without its folder, its compression suffix and its extension.
std::string plain_stem(const std::filesystem::path& file);

std::string file_safe(const std::string& name);

// An id is the name, followed by the options in which entries of that name differ. Those become
// the entry's `sweep`.
void assign_ids(const std::vector<SuiteEntry*>& entries);

}  // namespace pathlab::detail
