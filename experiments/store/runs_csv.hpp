#pragma once

#include <set>

#include <pathlab/experiments/store/naming_columns.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {

// Writes runs.csv a row at a time.
class RunsCsv {
 public:
  RunsCsv(const std::filesystem::path& file, const SuiteRecord& suite);

  // Names the rows that follow.
  void start(const GraphRecord& graph, const ConfigurationRecord& configuration);
  void add(const StoredRow& row);
  void finish() { file_.finish(); }

 private:
  OutputFile file_;
  NamingColumns naming_;
  std::set<std::string> counters_;
  std::string naming_fields_;
  std::string line_;
  Cost unit_ = 1;
  std::set<Asked> asked_;        // whose counts have columns, other than nobody's
  bool has_clock_ = false;       // only an outside solver has a choice of clocks
  bool has_best_known_ = false;  // a state space or any angle may have no known optimum
  bool has_buckets_ = false;
  bool has_audit_ = false;
  bool has_bound_ = false;  // only an anytime search's differs from row to row
  std::optional<double> promised_;
};

}  // namespace pathlab::detail
