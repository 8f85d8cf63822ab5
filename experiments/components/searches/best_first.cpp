#include <pathlab/algorithms/graph/canonical_grid.hpp>
#include <pathlab/algorithms/heuristics/pathmax.hpp>
#include <pathlab/algorithms/search/algorithm_b.hpp>
#include <pathlab/algorithms/search/astar.hpp>
#include <pathlab/algorithms/search/batched_astar.hpp>
#include <pathlab/algorithms/search/grid_astar.hpp>
#include <pathlab/algorithms/spaces/fifteen.hpp>
#include <pathlab/experiments/components/searches/grid_queue.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/components/spaces/planner.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/plugin/needs.hpp>

// A* and the searches that are forms of it.
namespace pathlab::detail {
namespace {

template <class G, class H>
using LinearAStar = AStar<G, H>;
template <class G, class H>
using ParabolicAStar = AStar<G, H, ParabolicPriority>;

template <class G, class H>
struct PathmaxAStar : AStar<G, Pathmax<H>> {
  PathmaxAStar(const G& graph, const H& heuristic, const SearchOptions& options, Side side)
      : AStar<G, Pathmax<H>>(graph, Pathmax<H>(heuristic, graph.node_count()), options, side) {}
};

struct BestFirstSetup {
  const Instance* instance;
  std::shared_ptr<const CanonicalGrid> canonical;  // null for all successors
  SearchOptions search;
  Side side;
};

// On a stored graph.
template <template <class...> class Search>
std::unique_ptr<Searcher> make_best_first(const BestFirstSetup& setup,
                                          const AnyHeuristic& heuristic, const auto&... more) {
  if (setup.canonical) {
    return make_typed<Search, GridDistance, ZeroHeuristic>(*setup.canonical, heuristic,
                                                           setup.search, setup.side, more...);
  }
  return make_hot<Search, ZeroHeuristic>(*setup.instance, heuristic, setup.search, setup.side,
                                         more...);
}

// The 15-puzzle under the Manhattan distance has a graph of its own, which is faster.
std::unique_ptr<Searcher> make_linear(const BestFirstSetup& setup, const AnyHeuristic& heuristic,
                                      LinearPriority priority) {
  const SpaceInstance* space = setup.instance->space();
  if (setup.instance->is_stored()) return make_best_first<LinearAStar>(setup, heuristic, priority);
  const spaces::Heuristic of_states = space != nullptr ? on_states(heuristic) : nullptr;
  const auto* manhattan = of_states.target<AimManhattan>();
  if (manhattan == nullptr || !FifteenMoves::suits(*manhattan->tiles))
    return make_on_space<LinearAStar>(*setup.instance, heuristic, setup.search, setup.side,
                                      priority);
  const spaces::Tiles& tiles = *manhattan->tiles;
  return make_table_searcher<FifteenGraph, AStar<FifteenGraph, FifteenManhattan>>(
      *space, tiles, [=, &tiles](const FifteenGraph& graph, auto& slot) {
        slot.emplace(graph, FifteenManhattan(graph, tiles), setup.search, setup.side, priority);
      });
}

// BPMX gains only with an inconsistent heuristic, and none of those is compiled in.
std::unique_ptr<Searcher> make_pathmax(const BestFirstSetup& setup, const AnyHeuristic& heuristic) {
  const Instance& instance = *setup.instance;
  if (!instance.is_stored())
    return make_on_space<PathmaxAStar>(instance, heuristic, setup.search, setup.side);
  return instance.visit([&](const auto& graph) {
    return make_typed<PathmaxAStar>(graph, heuristic, setup.search, setup.side);
  });
}

std::shared_ptr<const CanonicalGrid> canonical_form(const Instance& instance,
                                                    const Options& options) {
  const auto* map = std::get_if<GridMap>(&instance.source().graph);
  if (map == nullptr || map->any_angle || map->moves != 8 || !map->terrain.empty() ||
      map->corner_cutting != CornerCutting::never || map->diagonal <= map->straight ||
      map->diagonal >= 2 * map->straight) {
    options.fail("successors",
                 "canonical successors need a grid with 8 moves, no terrain, no corner cutting, "
                 "and a diagonal above 1 and below 2");
  }
  return std::make_shared<const CanonicalGrid>(*instance.grid());
}

template <kit::GridKey order>
std::unique_ptr<Searcher> make_grid_astar(const BestFirstSetup& setup,
                                          const GridDistance& distance) {
  const auto make_on = [&]<class G>(const G& graph) {
    return make_searcher<GridAStar<G, order>>(graph, distance, setup.search, setup.side);
  };
  return setup.canonical ? make_on(*setup.canonical) : make_on(*setup.instance->grid());
}

AlgorithmPlan plan_best_first(const Instance& instance, Options& options, Guarantee guarantee) {
  const auto is = [&](std::string_view name, std::string_view text) {
    return option_is(options, name, text);
  };
  BestFirstSetup setup{.instance = &instance,
                       .search = read_search_options(instance, options, guarantee),
                       .side = options.flag("reverse") ? backward : forward};
  AlgorithmPlan plan{.promise = one_sided_promise(guarantee, setup.search), .sides = {setup.side}};
  const Fraction weight = setup.search.weight;
  const bool batched = is("queue", "batched");
  const bool curved = is("priority", "xdp") || is("priority", "xup");

  if (batched) require(Need::stored_arcs, instance, options, "queue");
  if (is("successors", "canonical")) {
    require(Need::stored_arcs, instance, options, "successors");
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
    plan.make = [setup](const AnyHeuristic& heuristic) {
      return make_best_first<BatchedAStar>(setup, heuristic);
    };
  } else if (curved && above_one(weight)) {
    // At weight 1 both parabolas are g + h, which the linear rule computes exactly.
    if (instance.is_stored()) options.set("queue", "heap");
    const ParabolicPriority priority(
        weight, is("priority", "xup") ? ParabolicPriority::upward : ParabolicPriority::downward);
    plan.make = [setup, priority](const AnyHeuristic& heuristic) {
      return make_anywhere<ParabolicAStar>(*setup.instance, heuristic, setup.search, setup.side,
                                           priority);
    };
  } else {
    plan.make = [setup](const AnyHeuristic& heuristic) {
      return make_linear(setup, heuristic, LinearPriority(setup.search.weight));
    };
    offer_grid_queue<kit::GridKey::f>(plan, instance, setup.search,
                                      [setup]<kit::GridKey order>(const GridDistance& distance) {
                                        return make_grid_astar<order>(setup, distance);
                                      });
    offer_voxel_astar(plan, instance, setup.search, setup.side);
  }
  return plan;
}

AlgorithmPlan plan_greedy(const Instance& instance, Options& options, Guarantee guarantee) {
  const BestFirstSetup setup{&instance, nullptr, read_search_options(instance, options, guarantee),
                             forward};
  return {Promise::nothing("greedy search ignores the cost so far"),
          [setup](const AnyHeuristic& heuristic) {
            return make_linear(setup, heuristic, LinearPriority::greedy());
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

std::vector<Option> astar_options() {
  std::vector<Option> own = best_first_options();
  own.push_back(
      choice_option("priority", "how a weight above 1 bends the order", {"linear", "xdp", "xup"}));
  own.push_back({"bpmx", Option::flag,
                 "spread high estimates to neighbours; undirected graphs only", "false"});
  return search_options({"heuristic", "weight", "ties", "reopen"}, own);
}

AlgorithmPlan plan_b(const Instance& instance, Options& options, Guarantee guarantee) {
  SearchOptions search = read_search_options(instance, options, guarantee);
  search.reopen = true;
  return {one_sided_promise(guarantee, search), [&instance, search](const AnyHeuristic& heuristic) {
            return make_anywhere<AlgorithmB>(instance, heuristic, search);
          }};
}

}  // namespace

std::vector<AlgorithmDescriptor> best_first_algorithms() {
  return {
      for_any_problem({"dijkstra", "expands by the cost so far", "optimal",
                       search_options({"ties"}, best_first_options()), plan_best_first}),
      for_any_problem(
          {"astar", "expands by g + weight x h",
           "at most max(1, weight) x optimal, if the heuristic is consistent, or admissible with "
           "reopening",
           astar_options(), plan_best_first}),
      for_any_problem({"greedy", "expands by the estimate alone", "a path, if there is one",
                       search_options({"heuristic", "ties", "reopen", "queue"}), plan_greedy}),
      for_any_problem({"b",
                       "Martelli's B: A* that reopens in order of g, for inconsistent heuristics",
                       "optimal if the heuristic is admissible",
                       search_options({"heuristic", "ties", "queue"}), plan_b}),
  };
}

}  // namespace pathlab::detail
