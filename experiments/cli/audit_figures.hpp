#pragma once

#include <set>

#include <pathlab/experiments/problem/audit_graph.hpp>
#include <pathlab/experiments/report/figures/plot.hpp>

namespace pathlab::detail {

// Draws each audited heuristic's error against the true distance.
class AuditFigures {
 public:
  void add(const ConfiguredGraph& graph, const HeuristicAudit& audit);
  // Returns a sentence for the user, or nothing if there was nothing to draw.
  std::string write(const std::filesystem::path& folder) const;

 private:
  std::vector<Plot> plots_;
  std::set<std::string> names_;
  std::size_t undrawn_ = 0;
};

}  // namespace pathlab::detail
