#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/figures/styles.hpp>

namespace pathlab::detail {

Styles::Styles(const SeriesList& series) {
  const bool crowded = series.labels("algorithm_id").size() > palette_size;
  // A colour is for a name and its sweep, and for the nth entry that has just those.
  using Entry = std::pair<std::string, Columns>;
  std::map<Entry, int> copies;
  std::map<std::pair<Entry, int>, std::size_t> colours;
  for (const Series& one : series.all()) {
    if (looks_.contains(one.label("algorithm_id"))) continue;
    Entry entry{one.label("algorithm"), one.sweep};
    const int copy = ++copies[entry];
    std::string name = one.title();
    if (crowded && entry.second.erase("algorithm.weight") != 0) {
      name = entry.first;
      for (const auto& option : entry.second) name += option.second;
    }
    const std::size_t colour = colours.try_emplace({entry, copy}, colours.size()).first->second;
    looks_.emplace(one.label("algorithm_id"), Look{colour, looks_.size(), name});
  }
}

}  // namespace pathlab::detail
