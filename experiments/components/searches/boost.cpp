#include <pathlab/experiments/components/searches/dispatch.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/verify/boost_search.hpp>

namespace pathlab::detail {
namespace {

template <class G>
using WeightFor = std::conditional_t<std::same_as<G, FlatGraph<Cost>>, Cost, std::uint32_t>;

// Boost's own copy of the packed graph: the same node order, arc order and weight size as ours.
template <class Weight>
BoostGraph<Weight> copy_for_boost(const Graph auto& graph) {
  std::vector<Arc> arcs;
  arcs.reserve(graph.arc_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    graph.for_each_arc(forward, node,
                       [&](NodeId next, Cost cost) { arcs.push_back({node, next, cost}); });
  }
  return make_boost_graph<Weight>(graph.node_count(), arcs.size(),
                                  [&](std::size_t index) { return arcs[index]; });
}

template <class Weight>
struct BoostCopy {
  BoostGraph<Weight> copy;
};

// The copy is a base, so that it is built before the search that refers to it.
template <class G, class H, class Weight = WeightFor<G>>
class BoostBaseline : BoostCopy<Weight>, public BoostSearch<Weight, H> {
 public:
  BoostBaseline(const G& graph, const H& heuristic, const Limits& limits)
      : BoostCopy<Weight>{copy_for_boost<Weight>(graph)},
        BoostSearch<Weight, H>(this->copy, heuristic, limits) {}
};

template <class G, class H>
using WideBoostBaseline = BoostBaseline<G, H, Cost>;

AlgorithmPlan plan_boost(const Instance& instance, Options& options, Guarantee guarantee) {
  SearchOptions search = read_search_options(instance, options, guarantee);
  search.reopen = true;
  return {one_sided_promise(guarantee, search), [&instance, search](const AnyHeuristic& heuristic) {
            if (instance.voxels() != nullptr)
              return make_boost_on_voxels(instance, heuristic, search.limits);
            const Grid* grid = instance.grid();
            if (grid != nullptr && !std::in_range<std::uint32_t>(grid->costs().dearest)) {
              return make_typed<WideBoostBaseline, GridDistance, ZeroHeuristic>(*grid, heuristic,
                                                                                search.limits);
            }
            return make_hot<BoostBaseline, ZeroHeuristic>(instance, heuristic, search.limits);
          }};
}

}  // namespace

AlgorithmDescriptor boost_dijkstra_algorithm() {
  return {"boost-dijkstra",
          "a baseline: Boost.Graph's Dijkstra, tuned",
          "optimal",
          search_options({}),
          plan_boost,
          {},
          Need::stored_arcs_or_voxels};
}

AlgorithmDescriptor boost_astar_algorithm() {
  return {"boost-astar",
          "a baseline: Boost.Graph's A*, tuned; it reopens, and has a rule for ties only on voxels",
          "optimal if the heuristic is admissible",
          search_options({"heuristic"}),
          plan_boost,
          {},
          Need::stored_arcs_or_voxels};
}

}  // namespace pathlab::detail
