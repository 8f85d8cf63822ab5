#pragma once

#include <pathlab/experiments/components/searches/describe.hpp>
#include <pathlab/experiments/components/spaces/table_searcher.hpp>

// Searches that run on state spaces as well as on stored graphs. Such a search sizes nothing by
// node_count().
namespace pathlab::detail {

// Search<G, H>(graph, heuristic, arguments...) on any problem. See make_hot for AlsoHot.
template <template <class...> class Search, class... AlsoHot>
std::unique_ptr<Searcher> make_anywhere(const Instance& instance, const AnyHeuristic& heuristic,
                                        const auto&... arguments) {
  return !instance.is_stored() ? make_on_space<Search>(instance, heuristic, arguments...)
                               : make_hot<Search, AlsoHot...>(instance, heuristic, arguments...);
}

// As kit::describe, for any problem.
template <template <class...> class Search>
AlgorithmDescriptor describe_anywhere(const kit::Description& description, auto... read) {
  const auto make = [](const auto&... arguments) { return make_anywhere<Search>(arguments...); };
  return for_any_problem(describe_made_by(description, make, read...));
}

// For a search that is given nothing but SearchOptions.
void refuse_own_options(const std::vector<Option>& declared, const Options& options);

}  // namespace pathlab::detail

namespace pathlab::spaces {

// Lets an algorithm of your own run on state spaces, as Search<G, H>(graph, heuristic,
// search_options, read(options)...). It must size nothing by node_count().
template <template <class...> class Search, class... Reader>
AlgorithmDescriptor also_on_spaces(AlgorithmDescriptor descriptor,
                                   const kit::PromiseRule& promise = kit::one_sided_promise,
                                   const std::vector<Side>& sides = {forward}, Reader... read) {
  const auto make = [](const auto&... arguments) {
    return detail::make_on_space<Search>(arguments...);
  };
  const auto on_space =
      detail::describe_made_by({.promise = promise, .sides = sides}, make, read...).plan;
  descriptor.plan = [on_space, stored = descriptor](const Instance& instance, Options& options,
                                                    Guarantee guarantee) {
    if (instance.is_stored()) return stored.plan(instance, options, guarantee);
    if constexpr (sizeof...(Reader) == 0) detail::refuse_own_options(stored.options, options);
    return on_space(instance, options, guarantee);
  };
  return detail::for_any_problem(std::move(descriptor));
}

// For what kit::describe returns. Its options, promise and sides hold on spaces too.
template <template <class...> class Search, class Described>
  requires requires(const Described& described) { described.readers; }
AlgorithmDescriptor also_on_spaces(const Described& described,
                                   const kit::PromiseRule& promise = nullptr,
                                   const std::vector<Side>& sides = {}) {
  const kit::Description& own = described.description;
  const auto with = [&](const auto&... read) {
    return also_on_spaces<Search>(AlgorithmDescriptor(described), promise ? promise : own.promise,
                                  sides.empty() ? own.sides : sides, read...);
  };
  return std::apply(with, described.readers);
}

}  // namespace pathlab::spaces
