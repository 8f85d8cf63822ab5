#pragma once

#include <filesystem>
#include <set>
#include <string_view>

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

// Removes a file that an earlier suite wrote. Its header, the naming columns and then `headings`,
// tells it from one of the user's that has the same name.
void remove_outdated_csv(const std::filesystem::path& file, std::string_view headings);

}  // namespace pathlab::detail
