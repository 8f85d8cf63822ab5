#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/experiments/runner/work.hpp>

namespace pathlab::detail {

// Tells the user how many rows a run reuses, and why it runs the others.
class ReuseAccount {
 public:
  // `earlier` is the suite that was last run in the folder.
  explicit ReuseAccount(const std::optional<SuiteRecord>& earlier);

  void add(const GraphRecord& graph, const Work& work);

  std::uint64_t rows_to_run() const { return rows_to_run_; }
  // Empty on a folder's first run, where there is nothing to explain.
  std::string text() const;

 private:
  struct Share {
    std::uint64_t rows = 0;
    std::vector<std::string> algorithms;
  };

  std::string reason(const GraphRecord& graph, const ConfigurationRecord& configuration) const;
  void add_share(const std::string& reason, std::uint64_t rows, const std::string& algorithm);

  std::map<std::string, GraphRecord> earlier_graphs_;  // by id
  std::map<std::string, Share> by_reason_;
  std::uint64_t rows_to_run_ = 0;
  std::uint64_t reused_rows_ = 0;
};

}  // namespace pathlab::detail
