#include <fstream>

#include <pathlab/experiments/store/naming_columns.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {

NamingColumns::NamingColumns(const SuiteRecord& suite) {
  for (const GraphRecord& graph : suite.graphs) {
    for (const auto& column : graph.columns) graph_options_.insert(column.first);
    for (const ConfigurationRecord& configuration : graph.configurations) {
      for (const auto& column : configuration.columns) algorithm_options_.insert(column.first);
    }
  }
}

std::string NamingColumns::headings() const {
  std::string text = "graph,algorithm,graph_id,algorithm_id,";
  for (const std::string& name : graph_options_) text += csv_field(name) + ',';
  for (const std::string& name : algorithm_options_) text += csv_field(name) + ',';
  return text;
}

std::string NamingColumns::fields(const GraphRecord& graph,
                                  const ConfigurationRecord& configuration) const {
  std::string text;
  for (const std::string& name :
       {graph.graph, configuration.algorithm, graph.graph_id, configuration.algorithm_id})
    text += csv_field(name) + ',';
  const auto add_options = [&](const std::set<std::string>& names, const Columns& columns) {
    for (const std::string& name : names)
      text += (columns.contains(name) ? csv_field(columns.at(name)) : "") + ',';
  };
  add_options(graph_options_, graph.columns);
  add_options(algorithm_options_, configuration.columns);
  return text;
}

void remove_outdated_csv(const std::filesystem::path& file, std::string_view headings) {
  std::ifstream earlier(file);
  std::string header;
  std::getline(earlier, header);
  if (!header.starts_with("graph,algorithm,graph_id,") || !header.ends_with(headings)) return;
  refuse_if_input(file);
  remove(file);
}

}  // namespace pathlab::detail
