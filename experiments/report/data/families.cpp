#include <algorithm>
#include <set>

#include <pathlab/experiments/report/data/families.hpp>
#include <pathlab/experiments/suite/map_sets.hpp>
#include <pathlab/experiments/suite/naming.hpp>

namespace pathlab::detail {
namespace {

using NamedOptions = std::pair<std::string, Columns>;

// Each name with the options in which entries of that name differ: "road nodes=1000".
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

// Such files come in sets, one for each domain.
bool is_benchmark_map(const GraphRecord& graph) {
  const auto format = graph.columns.find("graph.format");
  return format != graph.columns.end() &&
         (format->second == "scenario" || is_map_format(format->second));
}

// Each graph's name and options, less those in which the members of a family differ.
std::vector<NamedOptions> family_options(std::span<const GraphRecord* const> graphs) {
  using Variant = std::pair<std::string, int>;
  std::map<std::pair<NamedOptions, std::string>, int> copies;
  std::map<NamedOptions, std::map<Variant, std::size_t>> variants;
  std::vector<NamedOptions> entries;
  for (const GraphRecord* graph : graphs) {
    NamedOptions& entry = entries.emplace_back(graph->graph, graph->columns);
    // Graphs may differ in what has no column, such as their edges. So two entries with the same
    // options and the same seed are different variants, and not two draws from one family.
    const Variant variant{graph->structure, ++copies[{entry, graph->structure}]};
    entry.second.erase("graph.seed");
    if (graph->part || is_benchmark_map(*graph)) entry.second.erase("graph.map");
    if (is_benchmark_map(*graph)) {
      for (const char* key : {"graph.file", "graph.image"}) entry.second.erase(key);
      if (const auto set = entry.second.extract("graph.family")) entry.first = set.mapped();
    }
    std::map<Variant, std::size_t>& known = variants[entry];
    const std::size_t number = known.try_emplace(variant, known.size() + 1).first->second;
    entry.second["graph.variant"] = std::to_string(number);
  }
  return entries;
}

}  // namespace

std::vector<std::string> family_names(std::span<const GraphRecord> graphs) {
  std::vector<const GraphRecord*> all;
  for (const GraphRecord& graph : graphs) all.push_back(&graph);
  std::vector<std::string> names = telling_names(family_options(all));
  // A lone graph lends its id to its family, unless another family has that name.
  std::map<std::string, int> sizes;
  for (const std::string& name : names) ++sizes[name];
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string id = id_as_typed(graphs[index].graph_id, graphs[index].graph);
    if (sizes.at(names[index]) == 1 && sizes.try_emplace(id, 1).second) names[index] = id;
  }
  return names;
}

std::vector<std::string> size_sweep_names(std::span<const GraphRecord* const> graphs) {
  std::vector<NamedOptions> entries = family_options(graphs);
  for (auto& [name, options] : entries) {
    for (const char* key : {"graph.nodes", "graph.width", "graph.height", "graph.n"})
      options.erase(key);
  }
  return telling_names(entries);
}

std::string id_as_typed(const std::string& id, const std::string& name) {
  const std::string safe = file_safe(name);
  return id.starts_with(safe) ? name + id.substr(safe.size()) : id;
}

}  // namespace pathlab::detail
