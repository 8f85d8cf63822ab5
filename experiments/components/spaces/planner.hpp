#pragma once

#include <pathlab/experiments/components/searches/standard_options.hpp>
#include <pathlab/experiments/components/spaces/table_searcher.hpp>

namespace pathlab::detail {

Option max_memory_option();
// The standard options, as on a stored graph, and max_memory.
SpaceSearch read_space_search(const spaces::Setting& setting, Options& options,
                              const spaces::HeuristicPlan& heuristic);

}  // namespace pathlab::detail

namespace pathlab::spaces {

// Lets an algorithm of your own, Search<G, H>(graph, heuristic, search_options), run on state
// spaces. It must size nothing by node_count(). max_memory sees its workspace_bytes().
template <template <class...> class Search>
AlgorithmDescriptor also_on_spaces(
    AlgorithmDescriptor descriptor,
    const std::function<Promise(Guarantee, const SearchOptions&)>& promise = kit::one_sided_promise,
    const std::vector<Side>& sides = {forward}) {
  descriptor.options.push_back(detail::max_memory_option());
  descriptor.plan_space = [=](const Setting& setting, Options& options,
                              const HeuristicPlan& heuristic) {
    const detail::SpaceSearch from = detail::read_space_search(setting, options, heuristic);
    return AlgorithmPlan{
        promise(heuristic.guarantee, from.options),
        [from](const AnyHeuristic&) { return detail::make_on_space<Search>(from); }, sides};
  };
  return descriptor;
}

}  // namespace pathlab::spaces
