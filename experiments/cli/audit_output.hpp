#pragma once

#include <set>

#include <pathlab/experiments/problem/audit_graph.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/store/records.hpp>

// Audits in the user's units and node names.
namespace pathlab::detail {

// A few lines for the terminal.
std::string describe_audit(const ConfiguredGraph& graph, const HeuristicAudit& audit);

// Writes audit.csv. A heuristic goes by the name of the first algorithm that uses it.
class AuditCsv {
 public:
  AuditCsv(const std::filesystem::path& file, const SuiteRecord& suite);

  void add(const GraphRecord& graph, const Problem& problem, const HeuristicAudit& audit);
  void finish() { file_.finish(); }

 private:
  void write_row(const std::vector<std::string>& fields);

  OutputFile file_;
  std::set<std::string> graph_columns_;
  std::set<std::string> heuristic_columns_;
};

}  // namespace pathlab::detail
