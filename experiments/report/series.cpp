#include <algorithm>
#include <set>

#include <pathlab/experiments/report/series.hpp>

namespace pathlab::detail {
namespace {

// The options that set a graph's family apart from others of the same name.
Columns family_options(const GraphRecord& graph) {
  Columns options = graph.columns;
  options.erase("graph.seed");
  if (graph.part) options.erase("graph.map");
  return options;
}

// A lone graph lends its id to its family; a larger family shows the options that tell it apart.
std::vector<std::string> family_names(const std::vector<GraphRecord>& graphs) {
  std::map<std::string, std::map<Columns, int>> sizes;
  for (const GraphRecord& graph : graphs) ++sizes[graph.graph][family_options(graph)];
  std::map<std::string, std::set<std::string>> varying;
  for (const auto& [name, families] : sizes) {
    const Columns& first = families.begin()->first;
    for (const auto& [options, size] : families) {
      std::vector<std::pair<std::string, std::string>> different;
      std::ranges::set_symmetric_difference(first, options, std::back_inserter(different));
      for (const auto& option : different) varying[name].insert(option.first);
    }
  }
  std::vector<std::string> names;
  for (const GraphRecord& graph : graphs) {
    const Columns options = family_options(graph);
    std::string name = graph.graph;
    for (const std::string& key : varying[graph.graph]) {
      if (options.contains(key))
        name += ' ' + key.substr(key.find('.') + 1) + '=' + options.at(key);
    }
    names.push_back(sizes[graph.graph][options] == 1 ? graph.graph_id : name);
  }
  return names;
}

}  // namespace

const std::string& Series::label(const std::string& key) const {
  static const std::string none;
  if (key == "graph") return graph->graph;
  if (key == "graph_id") return graph->graph_id;
  if (key == "family") return family;
  if (key == "algorithm") return configuration->algorithm;
  if (key == "algorithm_id") return configuration->algorithm_id;
  const Columns& columns = is_algorithm_key(key) ? configuration->columns : graph->columns;
  const auto found = columns.find(key);
  return found == columns.end() ? none : found->second;
}

SeriesList::SeriesList(const SuiteRecord& suite) {
  const std::vector<std::string> families = family_names(suite.graphs);
  std::set<std::string> option_keys;
  for (std::size_t index = 0; index < suite.graphs.size(); ++index) {
    const GraphRecord& graph = suite.graphs[index];
    for (const auto& column : graph.columns) option_keys.insert(column.first);
    for (const ConfigurationRecord& configuration : graph.configurations) {
      series_.push_back({&graph, &configuration, series_.size(), families[index]});
      for (const auto& column : configuration.columns) option_keys.insert(column.first);
    }
  }
  keys_.insert(keys_.end(), option_keys.begin(), option_keys.end());
  std::span<const Series> rest = series_;
  for (const GraphRecord& graph : suite.graphs) {
    by_graph_[&graph] = rest.first(graph.configurations.size());
    rest = rest.subspan(graph.configurations.size());
  }
}

std::vector<std::string> SeriesList::labels(const std::string& key) const {
  std::vector<std::string> labels;
  std::set<std::string_view> seen{""};
  for (const Series& series : series_) {
    if (seen.insert(series.label(key)).second) labels.push_back(series.label(key));
  }
  return labels;
}

}  // namespace pathlab::detail
