#include <pathlab/algorithms/search/bounded/anytime_astar.hpp>
#include <pathlab/algorithms/search/bounded/ara_star.hpp>
#include <pathlab/algorithms/search/bounded/dps.hpp>
#include <pathlab/algorithms/search/bounded/ees.hpp>
#include <pathlab/algorithms/search/bounded/focal.hpp>
#include <pathlab/experiments/components/searches/bounded.hpp>
#include <pathlab/experiments/components/searches/dispatch.hpp>
#include <pathlab/experiments/components/spaces/table_searcher.hpp>

namespace pathlab::detail {
namespace {

template <template <class...> class Search>
std::unique_ptr<Searcher> make_guided_on_space(const SpaceSearch& from, const SpaceGuides& guides) {
  using G = spaces::SpaceGraph<>;
  const auto make = [=](const G& graph, auto& slot) {
    bounded::Guides on_graph;
    if (guides.cost) on_graph.cost.emplace(spaces::GraphHeuristic(graph, guides.cost));
    if (guides.distance) on_graph.distance.emplace(spaces::GraphHeuristic(graph, guides.distance));
    slot.emplace(graph, spaces::GraphHeuristic(graph, from.heuristic), from.options, on_graph);
  };
  return make_table_searcher<G, Search<G, spaces::GraphHeuristic>>(from, from.setting.space(),
                                                                   make);
}

}  // namespace

std::unique_ptr<Searcher> make_bounded(const BoundedSetup& setup, const Instance& instance,
                                       const AnyHeuristic& heuristic,
                                       const bounded::Guides& guides) {
  using enum BoundedKind;
  const auto& [kind, search, step] = setup;
  if (kind == focal) return make_cold<bounded::Focal>(instance, heuristic, search, guides);
  if (kind == ees) return make_cold<bounded::Ees>(instance, heuristic, search, guides);
  if (kind == dps) return make_cold<bounded::Dps>(instance, heuristic, search);
  if (kind == ara_star) return make_cold<bounded::AraStar>(instance, heuristic, search, step);
  return make_cold<bounded::AnytimeAStar>(instance, heuristic, search);
}

std::unique_ptr<Searcher> make_bounded(const BoundedSetup& setup, const SpaceSearch& from,
                                       const SpaceGuides& guides) {
  using enum BoundedKind;
  if (setup.kind == focal) return make_guided_on_space<bounded::Focal>(from, guides);
  if (setup.kind == ees) return make_guided_on_space<bounded::Ees>(from, guides);
  if (setup.kind == dps) return make_on_space<bounded::Dps>(from);
  if (setup.kind == ara_star) return make_on_space<bounded::AraStar>(from, setup.step);
  return make_on_space<bounded::AnytimeAStar>(from);
}

}  // namespace pathlab::detail
