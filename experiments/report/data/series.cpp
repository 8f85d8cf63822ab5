#include <algorithm>
#include <set>

#include <pathlab/experiments/report/data/series.hpp>
#include <pathlab/experiments/suite/naming.hpp>

namespace pathlab::detail {
namespace {

std::string id_as_typed(const std::string& id, const std::string& name) {
  const std::string safe = file_safe(name);
  return id.starts_with(safe) ? name + id.substr(safe.size()) : id;
}

// A lone graph lends its id to its family.
std::vector<std::string> family_names(const std::vector<GraphRecord>& graphs) {
  std::vector<NamedOptions> entries;
  std::map<NamedOptions, int> seen;
  for (const GraphRecord& graph : graphs) {
    const int variant = ++seen[entries.emplace_back(graph.graph, graph.columns)];
    Columns& options = entries.back().second;
    // Graphs may differ in what has no column, such as their edges.
    options["graph.variant"] = std::to_string(variant);
    options.erase("graph.seed");
    if (graph.part) options.erase("graph.map");
  }
  std::vector<std::string> names = telling_names(entries);
  std::map<std::string, int> sizes;
  for (const std::string& name : names) ++sizes[name];
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (sizes[names[index]] == 1)
      names[index] = id_as_typed(graphs[index].graph_id, graphs[index].graph);
  }
  return names;
}

}  // namespace

std::vector<std::string> telling_names(const std::vector<NamedOptions>& entries) {
  std::map<std::string, const Columns*> first_of_name;
  std::map<std::string, std::set<std::string>> varying;
  for (const auto& [name, options] : entries) {
    const Columns& first = *first_of_name.try_emplace(name, &options).first->second;
    std::vector<std::pair<std::string, std::string>> different;
    std::ranges::set_symmetric_difference(first, options, std::back_inserter(different));
    for (const auto& option : different) varying[name].insert(option.first);
  }
  std::vector<std::string> names;
  for (const auto& [name, options] : entries) {
    std::string& text = names.emplace_back(name);
    for (const std::string& key : varying[name]) {
      if (options.contains(key))
        text += ' ' + key.substr(key.find('.') + 1) + '=' + options.at(key);
    }
  }
  return names;
}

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

std::string Series::title(const std::string& key) const {
  if (key == "graph_id") return id_as_typed(graph->graph_id, graph->graph);
  if (key == "algorithm_id")
    return id_as_typed(configuration->algorithm_id, configuration->algorithm);
  return label(key);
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
    unloaded_graphs_ += graph.configurations.empty() ? 1 : 0;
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
