#include <algorithm>

#include <pathlab/experiments/report/plot.hpp>
#include <pathlab/experiments/report/styles.hpp>

namespace pathlab::detail {

Styles::Styles(const SeriesList& series) {
  std::vector<std::string> ids;
  std::vector<std::string> titles;
  std::vector<NamedOptions> entries;
  for (const Series& one : series.all()) {
    if (!looks_.try_emplace(one.configuration->algorithm_id).second) continue;
    ids.push_back(one.configuration->algorithm_id);
    titles.push_back(one.title());
    entries.emplace_back(one.configuration->algorithm, one.configuration->columns)
        .second.erase("algorithm.weight");
  }
  const std::vector<std::string> names =
      ids.size() <= palette_size ? titles : telling_names(entries);
  std::map<std::string, std::size_t> colours;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const std::size_t colour = colours.try_emplace(names[index], colours.size()).first->second;
    looks_[ids[index]] = {colour, index, names[index]};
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
