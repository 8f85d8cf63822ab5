#include <algorithm>

#include <pathlab/algorithms/heuristics/grid_distance.hpp>
#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/algorithms/spaces/tile_estimates.hpp>
#include <pathlab/experiments/components/heuristics/moves.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>

namespace pathlab::detail {
namespace {

double mean_arc_length(const Instance& instance) {
  const std::span<const Point> points = instance.points();
  double length = 0;
  double arcs = 0;
  instance.visit([&](const auto& graph) {
    for (NodeId node = 0; node < points.size(); ++node) {
      graph.for_each_arc(forward, node, [&](NodeId next, Cost /*cost*/) {
        length += distance<EuclideanNorm>(points[node], points[next]);
        ++arcs;
      });
    }
  });
  return length / std::max(arcs, 1.0);
}

std::optional<HeuristicPlan> moves_in_space(const SpaceInstance& space) {
  const auto* tiles = dynamic_cast<const spaces::Tiles*>(&space.space());
  if (tiles == nullptr) return std::nullopt;
  const auto unweighted = [light = spaces::Tiles(tiles->width(), tiles->height())](
                              const spaces::State& goal) { return spaces::Manhattan(light, goal); };
  return HeuristicPlan{.build = [held = StateHeuristic{&space, unweighted}] { return held; }};
}

}  // namespace

std::optional<HeuristicPlan> moves_to_go(const Instance& instance) {
  if (instance.space() != nullptr) return moves_in_space(*instance.space());
  if (instance.voxels() != nullptr) return moves_among_voxels(instance);
  // Where all arcs cost less than 1, whole moves could overflow.
  const Cost move = std::clamp<Cost>(instance.costs().dearest, 1, instance.unit());
  if (const auto* map = std::get_if<GridMap>(&instance.source().graph)) {
    const GridDistance steps(instance.grid()->layout(), move, map->moves == 4 ? 2 * move : move);
    return HeuristicPlan{.build = [steps] { return steps; },
                         .largest = move * (Cost{map->width} + map->height),
                         .is_formula = true};
  }
  const std::span<const Point> points = instance.points();
  if (points.empty()) return std::nullopt;
  // No path has more moves than the graph has nodes.
  const double extent = extent_of(points);
  const double length =
      std::max(mean_arc_length(instance), extent / static_cast<double>(points.size()));
  const double scale = length > 0 ? static_cast<double>(move) / length : 0;
  return HeuristicPlan{
      .build = [points, scale] { return PointDistance<>(points, scale); },
      .largest = static_cast<Cost>(std::min(scale * extent, static_cast<double>(cost_limit)))};
}

HeuristicDescriptor moves_heuristic() {
  return {.name = "moves",
          .summary =
              "the moves to go, whatever they cost: steps on an empty grid, the straight line over "
              "the mean length of an arc, or on tiles the unweighted Manhattan distance",
          .guarantee = "nothing; it is meant as a guide",
          .plan =
              [](const Instance& instance, Options& options, const Registry&) {
                if (auto plan = moves_to_go(instance)) return *plan;
                options.fail("type", "'moves' needs a grid, coordinates or sliding tiles");
              },
          .needs = Need::nothing};
}

}  // namespace pathlab::detail
