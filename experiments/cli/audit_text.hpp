#pragma once

#include <pathlab/experiments/problem/audit_graph.hpp>

namespace pathlab::detail {

// A few lines for the terminal.
std::string describe_audit(const ConfiguredGraph& graph, const HeuristicAudit& audit);

}  // namespace pathlab::detail
