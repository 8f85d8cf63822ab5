#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/algorithms/search/grid_astar.hpp>
#include <pathlab/experiments/components/searches/best_first.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>

namespace pathlab::detail {
namespace {

template <class G, class H>
using LinearAStar = AStar<G, H>;

std::shared_ptr<const CanonicalGrid> canonical_form(const Instance& instance,
                                                    const Options& options) {
  const auto* map = std::get_if<GridMap>(&instance.source().graph);
  if (map == nullptr || map->moves != 8 || !map->terrain.empty() ||
      map->diagonal <= map->straight || map->diagonal >= 2 * map->straight) {
    options.fail("successors",
                 "canonical successors need a grid with 8 moves, no terrain, and a diagonal "
                 "above 1 and below 2");
  }
  return std::make_shared<const CanonicalGrid>(*instance.grid());
}

// Absent for any heuristic but these two.
std::optional<GridDistance> as_grid_distance(const Grid& grid, const AnyHeuristic& heuristic) {
  if (const auto* distance = heuristic.as<GridDistance>()) return *distance;
  if (heuristic.as<ZeroHeuristic>() != nullptr) return GridDistance(grid.layout(), 0, 0);
  return std::nullopt;
}

std::unique_ptr<Searcher> make_astar(const BestFirstSetup& setup, const AnyHeuristic& heuristic) {
  const Grid* grid = setup.instance->grid();
  const auto distance = grid != nullptr ? as_grid_distance(*grid, heuristic) : std::nullopt;
  if (!distance || !suits_grid_astar(*grid, *distance, setup.search)) {
    return make_best_first<LinearAStar>(setup, heuristic, LinearPriority(setup.search.weight));
  }
  const auto make_on = [&]<class G>(const G& graph) {
    return make_searcher<GridAStar<G>>(graph, *distance, setup.search, setup.side);
  };
  return setup.canonical ? make_on(*setup.canonical) : make_on(*grid);
}

AlgorithmPlan plan_best_first(const Instance& instance, Options& options, Guarantee guarantee) {
  const auto is = [&](std::string_view name, std::string_view text) {
    return options.has(name) && options.text(name) == text;
  };
  BestFirstSetup setup{.instance = &instance,
                       .search = read_search_options(instance, options, guarantee),
                       .side = options.flag("reverse") ? backward : forward};
  AlgorithmPlan plan{.promise = one_sided_promise(guarantee, setup.search), .sides = {setup.side}};
  const Fraction weight = setup.search.weight;
  const bool batched = is("queue", "batched");
  const bool curved = is("priority", "xdp") || is("priority", "xup");

  if (is("successors", "canonical")) {
    require_monotone(options, "successors", guarantee, setup.search);
    setup.canonical = canonical_form(instance, options);
  }
  if (batched) require_monotone(options, "queue", guarantee, setup.search);
  if (curved && weight.numerator < weight.denominator) {
    options.fail("priority", "xdp and xup need a weight of at least 1");
  }
  if (is("bpmx", "true")) {
    if (instance.directed()) options.fail("bpmx", "BPMX is sound only on an undirected graph");
    if (batched || curved || setup.canonical) {
      options.fail(
          "bpmx",
          "BPMX needs 'priority: linear', 'successors: all' and a queue other than batched");
    }
    plan.make = std::bind_front(make_pathmax, setup);
  } else if (batched) {
    plan.make = std::bind_front(make_batched, setup);
  } else if (curved && above_one(weight)) {
    // At weight 1 both parabolas are g + h, which the linear rule computes exactly.
    options.set("queue", "heap");
    plan.make = [setup, upward = is("priority", "xup")](const AnyHeuristic& heuristic) {
      return make_parabolic(setup, heuristic, upward);
    };
  } else {
    plan.make = std::bind_front(make_astar, setup);
  }
  return plan;
}

AlgorithmPlan plan_greedy(const Instance& instance, Options& options, Guarantee guarantee) {
  const BestFirstSetup setup{&instance, nullptr,
                             read_search_options(instance, options, guarantee, true), forward};
  return {Promise::nothing("greedy search ignores the cost so far"),
          [setup](const AnyHeuristic& heuristic) {
            return make_best_first<LinearAStar>(setup, heuristic, LinearPriority::greedy());
          }};
}

std::vector<Option> best_first_options() {
  return {
      choice_option("queue",
                    "heap and bucket expand alike, and auto picks one; batched is faster, and "
                    "expands a few more",
                    {"auto", "heap", "bucket", "batched"}),
      choice_option("successors",
                    "canonical prunes equivalent paths on a uniform grid with 8 moves",
                    {"all", "canonical"}),
      {"reverse", Option::flag, "search from the target to the source", "false"},
  };
}

}  // namespace

AlgorithmDescriptor dijkstra_algorithm() {
  return {"dijkstra", "expands by the cost so far", "optimal",
          search_options({"ties"}, best_first_options()), plan_best_first};
}

AlgorithmDescriptor astar_algorithm() {
  std::vector<Option> own = best_first_options();
  own.push_back(
      choice_option("priority", "how a weight above 1 bends the order", {"linear", "xdp", "xup"}));
  own.push_back({"bpmx", Option::flag,
                 "spread high estimates to neighbours; undirected graphs only", "false"});
  return {"astar", "expands by g + weight x h",
          "at most max(1, weight) x optimal, if the heuristic is consistent, or admissible with "
          "reopening",
          search_options({"heuristic", "weight", "ties", "reopen"}, own), plan_best_first};
}

AlgorithmDescriptor greedy_algorithm() {
  return {"greedy", "expands by the estimate alone", "a path, if there is one",
          search_options({"heuristic", "ties", "reopen", "queue"}), plan_greedy};
}

}  // namespace pathlab::detail
