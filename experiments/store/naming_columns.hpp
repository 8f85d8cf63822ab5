#pragma once

#include <set>

#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

// The columns that start a results folder's CSV files: names, ids, and every option that the suite
// uses. Both texts end in a comma.
class NamingColumns {
 public:
  explicit NamingColumns(const SuiteRecord& suite);

  std::string headings() const;
  std::string fields(const GraphRecord& graph, const ConfigurationRecord& configuration) const;

 private:
  std::set<std::string> graph_options_;
  std::set<std::string> algorithm_options_;
};

}  // namespace pathlab::detail
