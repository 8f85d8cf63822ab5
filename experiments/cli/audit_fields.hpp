#pragma once

#include <pathlab/experiments/problem/audit_graph.hpp>
#include <pathlab/experiments/store/records.hpp>

// An audit's findings in the user's units and words, for both the terminal and the CSV files.
namespace pathlab::detail {

inline constexpr std::string_view heuristic_column = "algorithm.heuristic";

std::string estimate_text(FineCost estimate, Cost unit, Cost no_path);
double in_user_units(FineCost cost, Cost unit);
std::string weight_text(std::optional<std::int64_t> steps, const char* unbounded);
double mean_accuracy(const Audit& audit);
const char* side_name(Side side);
const char* guarantee_name(Guarantee guarantee);

// The columns of one option, named as if that were `heuristic`.
Columns as_heuristic(const Columns& columns, const std::string& option);
Columns heuristic_options(const HeuristicAudit& audit);

// The graph's own direction of a steep arc.
Arc as_listed(const SteepArc& arc, Side side);

}  // namespace pathlab::detail
