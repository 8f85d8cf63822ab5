#include <fmt/format.h>

#include <pathlab/algorithms/search/bounded/anytime_astar.hpp>
#include <pathlab/algorithms/search/bounded/ara_star.hpp>
#include <pathlab/algorithms/search/bounded/dps.hpp>
#include <pathlab/algorithms/search/bounded/ees.hpp>
#include <pathlab/algorithms/search/bounded/focal.hpp>
#include <pathlab/experiments/components/heuristics/moves.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/components/spaces/planner.hpp>

namespace pathlab::detail {
namespace {

constexpr int most_rounds = 10'000;

// Later rounds write their weights over the common denominator.
Fraction read_step(const Options& options, Fraction weight, Cost largest) {
  const Fraction step = options.fraction("step");
  if ((weight.value() - 1) / step.value() > most_rounds) {
    options.fail("step", fmt::format("this weight and step would take more than {} rounds; take a "
                                     "larger step",
                                     most_rounds));
  }
  const double common =
      static_cast<double>(weight.denominator) * static_cast<double>(step.denominator);
  if (4 * common * (1 + weight.value() + step.value()) * static_cast<double>(largest) >
      static_cast<double>(infinite_cost)) {
    options.fail("step",
                 "the weights are kept exact, which could overflow with this graph's "
                 "costs; use fewer digits");
  }
  return step;
}

// On a state space, the guides must be tied to each query's new graph, as the heuristic is.
template <template <class...> class Search>
std::unique_ptr<Searcher> make_guided(const Instance& instance, const AnyHeuristic& heuristic,
                                      const SearchOptions& search, const Guides& guides) {
  if (instance.is_stored()) return make_hot<Search>(instance, heuristic, search, guides);
  const auto build = [=](const auto& graph, auto& slot, const auto& tie) {
    Guides tied;
    if (guides.cost) tied.cost.emplace(tie(*guides.cost));
    if (guides.distance) tied.distance.emplace(tie(*guides.distance));
    slot.emplace(graph, tie(heuristic), search, tied);
  };
  if (const LazyProblem* lazy = instance.lazy()) {
    return make_lazy_searcher<Search<LazyGraph, AnyHeuristic>>(
        *lazy, [=](const LazyGraph& graph, LazyNodes& nodes, auto& slot) {
          build(graph, slot, [&](const AnyHeuristic& one) { return nodes.tie(one); });
        });
  }
  const SpaceInstance* space = instance.space();
  using G = spaces::SpaceGraph<>;
  const auto make = [=](const G& graph, auto& slot) {
    build(graph, slot,
          [&](const AnyHeuristic& one) { return spaces::GraphHeuristic(graph, on_states(one)); });
  };
  return make_table_searcher<G, Search<G, spaces::GraphHeuristic>>(*space, space->space(), make);
}

Promise within_weight(Guarantee guarantee, const SearchOptions& search) {
  if (search.reopen) return one_sided_promise(guarantee, search);
  return Promise::nothing("this search keeps its bound only if nodes are reopened");
}

// An anytime search goes on until it has the optimum, whatever its weight.
Promise optimal_at_last(Guarantee guarantee, SearchOptions search) {
  search.weight = {};
  return one_sided_promise(guarantee, search);
}

// `distance` stands in for a guide of that name which the suite does not give.
template <template <class...> class Search>
AlgorithmPlan plan_guided(const Instance& instance, Options& options, Guarantee guarantee,
                          const std::optional<HeuristicPlan>& distance = {}) {
  const SearchOptions search = read_search_options(instance, options, guarantee);
  const auto with_guides = [=, &instance](const kit::Resources& resources) {
    Guides guides;
    if (distance) guides.distance = distance->build();
    for (const auto& [option, guide] : resources.guides)
      (option == "guide" ? guides.cost : guides.distance) = guide;
    const auto make = [=, &instance](const AnyHeuristic& heuristic) {
      return make_guided<Search>(instance, heuristic, search, guides);
    };
    return kit::Preprocessed{.make = make, .nanoseconds = 0};
  };
  return {.promise = within_weight(guarantee, search), .preprocess = with_guides};
}

AlgorithmPlan plan_focal(const Instance& instance, Options& options, Guarantee guarantee) {
  if (!options.has("guide")) options.set("guide", "heuristic");
  return plan_guided<Focal>(instance, options, guarantee);
}

AlgorithmPlan plan_ees(const Instance& instance, Options& options, Guarantee guarantee) {
  if (!options.has("guide")) options.set("guide", "corrected");
  std::optional<HeuristicPlan> moves;
  if (!options.has("distance")) {
    const CostProfile& costs = instance.costs();
    if (instance.space() == nullptr || costs.dearest > costs.cheapest)
      moves = moves_to_go(instance);
    options.set("distance", moves ? "moves" : "heuristic");
  }
  return plan_guided<Ees>(instance, options, guarantee, moves);
}

AlgorithmPlan plan_dps(const Instance& instance, Options& options, Guarantee guarantee) {
  const SearchOptions search = read_search_options(instance, options, guarantee);
  return {within_weight(guarantee, search), [&instance, search](const AnyHeuristic& heuristic) {
            return make_anywhere<Dps>(instance, heuristic, search);
          }};
}

AlgorithmPlan plan_anytime_astar(const Instance& instance, Options& options, Guarantee guarantee) {
  SearchOptions search = read_search_options(instance, options, guarantee);
  search.reopen = true;
  return {optimal_at_last(guarantee, search), [&instance, search](const AnyHeuristic& heuristic) {
            return make_anywhere<AnytimeAStar>(instance, heuristic, search);
          }};
}

AlgorithmPlan plan_ara_star(const Instance& instance, Options& options, Guarantee guarantee) {
  const SearchOptions search = read_search_options(instance, options, guarantee);
  const Fraction step = read_step(options, search.weight, instance.costs().path_bound);
  return {optimal_at_last(guarantee, search),
          [&instance, search, step](const AnyHeuristic& heuristic) {
            return make_anywhere<AraStar>(instance, heuristic, search, step);
          }};
}

Option weight_from_one(std::string summary, std::string fallback) {
  return {.name = "weight",
          .type = Option::number,
          .summary = std::move(summary),
          .fallback = std::move(fallback),
          .least = 1,
          .role = Option::Role::weight};
}

Option guide_option(std::string name, std::string summary) {
  return {.name = std::move(name),
          .type = Option::heuristic,
          .summary = std::move(summary),
          .role = Option::Role::guide};
}

AlgorithmDescriptor describe_within_weight(const auto& plan, const char* name, const char* summary,
                                           std::vector<Option> own) {
  own.insert(own.begin(), weight_from_one("the bound on the cost over the optimum", "1"));
  own.push_back({"reopen", Option::flag,
                 "expand a node again when a cheaper way turns up; the bound needs it", "true"});
  return for_any_problem(
      {.name = name,
       .summary = summary,
       .guarantee =
           "at most weight x optimal, if the heuristic is admissible and nodes are reopened",
       .options = search_options({"heuristic"}, own),
       .plan = plan,
       .weight_is_bound = true});
}

AlgorithmDescriptor focal_algorithm() {
  return describe_within_weight(
      plan_focal, "focal",
      "expands the least guide among the nodes with f within weight x the least f",
      {guide_option("guide", "any heuristic, admissible or not; by default the heuristic itself")});
}

AlgorithmDescriptor ees_algorithm() {
  return describe_within_weight(
      plan_ees, "ees",
      "explicit estimation search: the fewest moves to go, among the nodes that the guide expects "
      "to lie within the bound",
      {guide_option("guide",
                    "any estimate of the cost to go; by default the heuristic, corrected by its "
                    "error on the path so far"),
       guide_option(
           "distance",
           "any estimate of the moves to go, on any scale, which is corrected by its error "
           "on the path so far; by default moves where that applies and costs differ, and "
           "otherwise the heuristic")});
}

AlgorithmDescriptor dps_algorithm() {
  return describe_within_weight(
      plan_dps, "dps",
      "dynamic potential search: expands the greatest (weight x the least f - g) / h", {});
}

AlgorithmDescriptor anytime_astar_algorithm() {
  return for_any_problem(
      {.name = "anytime-astar",
       .summary = "weighted A* that goes on after each solution, until the last is proven optimal",
       .guarantee =
           "each solution within its bound and the last optimal, if the heuristic is admissible",
       .options = search_options({"heuristic"},
                                 {weight_from_one("multiplies the heuristic, exactly", "2")}),
       .plan = plan_anytime_astar,
       .anytime = true});
}

AlgorithmDescriptor ara_star_algorithm() {
  return for_any_problem(
      {.name = "ara-star",
       .summary = "rounds of weighted A* with a falling weight, each building on the last",
       .guarantee = "each solution within its bound and the last optimal, if the heuristic is "
                    "consistent, or admissible with reopening",
       .options = search_options(
           {"heuristic", "ties", "reopen"},
           {weight_from_one("that of the first round", "2"),
            {"step", Option::number, "by how much the weight falls each round", "0.25", 1e-6}}),
       .plan = plan_ara_star,
       .anytime = true});
}

}  // namespace

std::vector<AlgorithmDescriptor> bounded_algorithms() {
  return {focal_algorithm(), ees_algorithm(), dps_algorithm(), anytime_astar_algorithm(),
          ara_star_algorithm()};
}

}  // namespace pathlab::detail
