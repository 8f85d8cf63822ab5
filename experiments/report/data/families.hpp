#pragma once

#include <span>

#include <pathlab/experiments/store/records.hpp>

// Which graphs belong together. Graphs with the same name in the result are one group.
namespace pathlab::detail {

// A family is the graphs of one name that differ only in their seed, or in their map or scenario.
std::vector<std::string> family_names(std::span<const GraphRecord> graphs);

// Gathers graphs that differ only in their size.
std::vector<std::string> size_sweep_names(std::span<const GraphRecord* const> graphs);

// The id, with the entry's name spelled as it was typed and not made file-safe.
std::string id_as_typed(const std::string& id, const std::string& name);

}  // namespace pathlab::detail
