

#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/figures/styles.hpp>

namespace pathlab::detail {

Styles::Styles(const SeriesList& series) {
  const bool crowded = series.labels("algorithm_id").size() > palette_size;
  std::map<std::string, std::size_t> colours;
  for (const Series& one : series.all()) {
    if (looks_.contains(one.label("algorithm_id"))) continue;
    std::string name = one.title();
    const std::string weight = "-weight-" + one.label("algorithm.weight");
    if (const std::size_t at = name.rfind(weight); crowded && at != std::string::npos)
      name.erase(at, weight.size());
    const std::size_t colour = colours.try_emplace(name, colours.size()).first->second;
    looks_.emplace(one.label("algorithm_id"), Look{colour, looks_.size(), name});
  }
}

std::vector<SizeSweep> size_sweeps(const std::vector<Comparison>& families) {
  std::vector<NamedOptions> entries;
  for (const Comparison& cells : families) {
    const GraphRecord& graph = *cells.front().series.front()->graph;
    Columns& options = entries.emplace_back(graph.graph, graph.columns).second;
    for (const char* key :
         {"graph.seed", "graph.nodes", "graph.width", "graph.height", "graph.n"}) {
      options.erase(key);
    }
  }
  const std::vector<std::string> names = telling_names(entries);
  std::vector<SizeSweep> sweeps;
  std::map<std::string, std::size_t> places;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto [place, added] = places.try_emplace(names[index], sweeps.size());
    if (added) sweeps.push_back({names[index]});
    sweeps[place->second].families.push_back(families[index]);
  }
  return sweeps;
}

}  // namespace pathlab::detail
