#include <fmt/format.h>

#include <pathlab/algorithms/indexes/jump_point_search.hpp>
#include <pathlab/algorithms/indexes/jump_scanner.hpp>
#include <pathlab/algorithms/indexes/jump_table.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/plugin/graph_searcher.hpp>

namespace pathlab::detail {
namespace {

const GridMap& map_for_jumping(const Instance& instance, const Options& options) {
  const auto* map = std::get_if<GridMap>(&instance.source().graph);
  const auto refuse_if = [&](bool unsuitable, std::string_view reason) {
    if (!unsuitable) return;
    options.fail("algorithm", fmt::format("jump point search needs a grid with 8 moves, no "
                                          "terrain and no corner cutting, but this {}",
                                          reason));
  };
  refuse_if(map->moves != 8, "grid has 4 moves");
  refuse_if(!map->terrain.empty(), "grid has terrain: its cells differ in cost");
  refuse_if(map->corner_cutting != CornerCutting::never, "grid has 'corner_cutting'");
  refuse_if(map->diagonal < map->straight || map->diagonal > 2 * map->straight,
            "grid's diagonal does not cost from 1 to 2");
  return *map;
}

template <class Jumps>
AlgorithmPlan plan_jumps(const Instance& instance, Options& options, Guarantee guarantee) {
  const GridMap& map = map_for_jumping(instance, options);
  const Grid& grid = *instance.grid();
  const Limits limits = read_search_options(instance, options, guarantee).limits;
  const auto preprocess = [&map, &grid, limits](const kit::Resources& /*resources*/) {
    const auto jumps = std::make_shared<const Jumps>(grid);
    const auto make = [&map, &grid, limits, jumps](const AnyHeuristic& /*heuristic*/) {
      return make_searcher<JumpPointSearch<Jumps>>(grid, *jumps, map.straight, map.diagonal,
                                                   limits);
    };
    return kit::Preprocessed{make, jumps->bytes()};
  };
  return {.promise = Promise::optimal(), .preprocess = preprocess};
}

}  // namespace

AlgorithmDescriptor jps_algorithm() {
  return {"jps",
          "jump point search, for grids with 8 moves, no terrain and no corner cutting; it scans "
          "bit maps",
          "optimal",
          search_options({}),
          plan_jumps<JumpScanner>,
          {},
          Need::grid};
}

AlgorithmDescriptor jps_plus_algorithm() {
  return {"jps-plus",
          "jump point search with a table of each cell's eight jumps",
          "optimal",
          search_options({}),
          plan_jumps<JumpTable>,
          {},
          Need::grid};
}

}  // namespace pathlab::detail
