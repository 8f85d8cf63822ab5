#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/grid_distance.hpp>
#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/plugin/needs.hpp>
#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

// The median cost per length, over a sample of the arcs.
template <class Norm>
double typical_scale(const Instance& instance) {
  const std::span<const Point> points = instance.points();
  std::vector<double> scales;
  for (std::size_t node = 0; node < points.size(); node += (points.size() / 4096) | 1) {
    instance.visit([&](const auto& graph) {
      graph.for_each_arc(forward, static_cast<NodeId>(node), [&](NodeId next, Cost cost) {
        const double length = distance<Norm>(points[node], points[next]);
        if (length > 0) scales.push_back(static_cast<double>(cost) / length);
      });
    });
  }
  std::ranges::sort(scales);
  return scales.empty() ? 0 : scales[scales.size() / 2];
}

std::string describe_arc(const Instance& instance, const Arc& arc) {
  return fmt::format("{} -> {} (cost {})", instance.name_of(arc.from), instance.name_of(arc.to),
                     format_cost(arc.cost, instance.unit()));
}

template <class Norm>
HeuristicPlan plan_point_distance(const Instance& instance, Options& options) {
  const std::span<const Point> points = instance.points();
  const std::string type = options.text("type");
  const auto unit = static_cast<double>(instance.unit());
  const SafeScale safe =
      instance.visit([&](const auto& graph) { return safe_scale<Norm>(graph, points); });
  HeuristicPlan plan{Guarantee::consistent};
  // The safe scale is printed to ten digits, and typing those gives the very same heuristic. So a
  // scale of 1 is safe where no arc is shorter than the straight line.
  const Decimal printed = *parse_decimal(fmt::format("{:.10g}", safe.scale / unit));
  const bool automatic = options.text("scale") == "auto";
  if (automatic) options.set("scale", printed.text());
  const double typed = options.number("scale");
  const double scale = typed == printed.value() ? safe.scale : typed * unit;
  if (automatic) {
    std::string note = fmt::format("{} scale {:.6g}, the largest that is safe", type, scale / unit);
    if (const double typical = typical_scale<Norm>(instance);
        scale < typical / 4 && safe.limiting_arc.from != no_node) {
      note += fmt::format("; a typical arc allows {:.6g}, but arc {} holds it down", typical / unit,
                          describe_arc(instance, safe.limiting_arc));
    }
    plan.notes.push_back(note);
  } else if (scale > safe.scale) {
    plan.guarantee = Guarantee::none;
    plan.notes.push_back(fmt::format("{} scale {} is above {}, the largest that is certainly safe",
                                     type, options.text("scale"), printed.text()));
  }
  plan.largest = static_cast<Cost>(
      std::min(scale * extent_of<Norm>(points) + 1, static_cast<double>(cost_limit)));
  plan.build = [points, scale] { return PointDistance<Norm>(points, scale); };
  return plan;
}

// `diagonal_of` gives the norm's cost of a diagonal step on the map.
template <class Norm>
auto planner_with_grid_form(Cost (*diagonal_of)(const GridMap&)) {
  return [diagonal_of](const Instance& instance, Options& options, const Registry&) {
    if (instance.voxels() != nullptr) return plan_voxel_distance(instance, options);
    const auto* map = std::get_if<GridMap>(&instance.source().graph);
    if (map == nullptr) return plan_point_distance<Norm>(instance, options);

    // The distance on an empty grid whose cells all cost as little as the cheapest.
    const Cost lightest = terrain_range(*map).first;
    const Cost straight = map->move_cost(map->straight, lightest, lightest);
    const Cost diagonal = map->move_cost(diagonal_of(*map), lightest, lightest);
    const double per_length = static_cast<double>(straight) / static_cast<double>(map->unit()) /
                              (map->frame ? map->frame->resolution : 1);
    const Decimal safe = *parse_decimal(fmt::format("{:.6g}", per_length));
    // Typing the scale that auto finds must give the same heuristic, since the two are shared.
    const bool automatic = options.text("scale") == "auto";
    if (automatic) options.set("scale", safe.text());
    if (options.text("scale") != safe.text()) return plan_point_distance<Norm>(instance, options);
    const GridDistance estimate(instance.grid()->layout(), straight, diagonal);
    HeuristicPlan plan{.guarantee = map->moves == 4 || diagonal_of(*map) <= map->diagonal
                                        ? Guarantee::consistent
                                        : Guarantee::none,
                       .build = [estimate] { return estimate; },
                       .largest = diagonal * (Cost{map->width} + map->height),
                       .is_formula = true};
    if (automatic && safe.value() < 1) {
      plan.notes.push_back(fmt::format(
          "{} scale {}, the cost of the cheapest cell; the plain distance, 'scale: 1', can "
          "overestimate here",
          options.text("type"), safe.text()));
    }
    return plan;
  };
}

HeuristicPlan plan_manhattan(const Instance& instance, Options& options, const Registry& registry) {
  if (instance.space() != nullptr) return plan_tile_distance(instance, options);
  require(Need::coordinates_or_voxels, instance, options, "type");
  const auto diagonal_of = [](const GridMap& map) { return 2 * map.straight; };
  return planner_with_grid_form<ManhattanNorm>(diagonal_of)(instance, options, registry);
}

std::vector<Option> scale_option() {
  return {{"scale",
           Option::number,
           "cost per unit of distance (per metre if geographic); auto derives it from the arcs",
           "auto",
           0,
           1e15,
           {"auto"}}};
}

}  // namespace

HeuristicDescriptor euclidean_heuristic() {
  return {"euclidean",
          "the straight line, in the plane, in space or through the globe",
          "consistent, unless your own scale is above the safe one",
          scale_option(),
          [](const Instance& instance, Options& options, const Registry&) {
            if (instance.voxels() != nullptr) return plan_voxel_distance(instance, options);
            return plan_point_distance<EuclideanNorm>(instance, options);
          },
          Need::coordinates_or_voxels};
}

HeuristicDescriptor octile_heuristic() {
  return {"octile",
          "the distance on an empty grid with 8 moves, or among voxels with 26",
          "consistent, unless your own scale is above the safe one",
          scale_option(),
          planner_with_grid_form<OctileNorm>([](const GridMap& map) { return map.diagonal; }),
          Need::coordinates_or_voxels};
}

HeuristicDescriptor manhattan_heuristic() {
  return {"manhattan",
          "the sum of the distances along the axes",
          "consistent, except with 8 or 26 moves or above the safe scale",
          scale_option(),
          plan_manhattan,
          Need::nothing};
}

HeuristicDescriptor chebyshev_heuristic() {
  return {"chebyshev",
          "the largest of the distances along the axes",
          "consistent, unless your own scale is above the safe one",
          scale_option(),
          planner_with_grid_form<ChebyshevNorm>([](const GridMap& map) { return map.straight; }),
          Need::coordinates_or_voxels};
}

}  // namespace pathlab::detail
