#include <iostream>

#include <pathlab/algorithms/any_angle/anya.hpp>
#include <pathlab/algorithms/any_angle/lazy_theta_star.hpp>
#include <pathlab/algorithms/any_angle/theta_star.hpp>
#include <pathlab/algorithms/any_angle/visibility_graph.hpp>
#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/experiments/components/searches/any_angle.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/plugin/graph_searcher.hpp>

namespace pathlab::detail {
namespace {

template <template <class> class Search>
AlgorithmPlan plan_theta(const Instance& instance, Options& options, Guarantee guarantee) {
  const SearchOptions search = read_search_options(instance, options, guarantee);
  return {Promise::nothing("it tries only some of the lines of sight"),
          [&instance, search](const AnyHeuristic& heuristic) {
            const auto make = [&]<class H>(const H& typed) {
              return make_searcher<Search<H>>(*instance.grid(), typed, *instance.corners(), search);
            };
            const auto* straight_line = heuristic.as<PointDistance<>>();
            return straight_line != nullptr ? make(*straight_line) : make(heuristic);
          }};
}

template <template <class> class Search>
AlgorithmDescriptor describe_theta(std::string name, std::string summary) {
  std::vector<Option> options = search_options({"heuristic", "weight", "ties", "queue"});
  options.front().fallback = "euclidean";
  return {std::move(name), std::move(summary), "a path, if there is one",
          options,         plan_theta<Search>, {"sight_checks"},
          Need::any_angle};
}

AlgorithmPlan plan_anya(const Instance& instance, Options& options, Guarantee guarantee) {
  const Limits limits = read_search_options(instance, options, guarantee).limits;
  return {Promise::optimal(), [&instance, limits](const AnyHeuristic& /*heuristic*/) {
            return make_searcher<Anya>(*instance.corners(), limits);
          }};
}

AlgorithmPlan plan_visibility(const Instance& instance, Options& options, Guarantee guarantee) {
  const Limits limits = read_search_options(instance, options, guarantee).limits;
  const auto most_bytes = static_cast<std::size_t>(options.bytes("max_index"));
  const auto preprocess = [&instance, limits, most_bytes](const kit::Resources& /*resources*/) {
    const auto graph = std::make_shared<const VisibilityGraph>(*instance.corners(), most_bytes);
    if (!graph->complete()) {
      std::cerr << "note: this map's visibility graph does not fit in 'max_index', so Anya answers "
                   "in its place. Answers are still optimal, but slower\n";
    }
    const auto make = [graph, limits](const AnyHeuristic& /*heuristic*/) {
      return make_searcher<VisibilitySearch>(*graph, limits);
    };
    return kit::Preprocessed{make, graph->bytes()};
  };
  return {.promise = Promise::optimal(), .preprocess = preprocess};
}

}  // namespace

std::vector<AlgorithmDescriptor> any_angle_algorithms() {
  const Option max_index{"max_index", Option::size,
                         "a map whose graph would take more is searched by Anya instead",
                         std::to_string(VisibilityGraph::default_most_bytes >> 20) + "MiB"};
  return {
      describe_theta<ThetaStar>(
          "theta-star", "for any angle: A* in which a node takes a grandparent that it can see"),
      describe_theta<LazyThetaStar>("lazy-theta-star",
                                    "Theta* that checks a line of sight only on expansion"),
      {"anya",
       "for any angle: searches intervals of rows, and needs no index",
       "optimal",
       search_options({}),
       plan_anya,
       {"intervals"},
       Need::any_angle},
      {"visibility-graph",
       "for any angle: joins the convex corners that see each other beforehand",
       "optimal",
       search_options({}, {max_index}),
       plan_visibility,
       {"intervals", "fallbacks"},
       Need::any_angle},
  };
}

}  // namespace pathlab::detail
