#include <pathlab/algorithms/heuristics/table.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/plugin/registry.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {
namespace {

HeuristicPlan plan_own_estimates(const Instance& instance) {
  const Source& source = instance.source();
  auto tables = std::make_shared<TableHeuristic::Tables>();
  std::vector<Cost>& estimates = (*tables)[forward][instance.packed_node(source.estimates_target)];
  estimates.resize(instance.node_count());
  for (NodeId node = 0; node < source.estimates.size(); ++node) {
    estimates[instance.packed_node(node)] = source.estimates[node];
  }
  return {Guarantee::admissible, [tables] { return TableHeuristic(tables); },
          std::ranges::max(estimates)};
}

// A space's descriptor names its own.
HeuristicPlan plan_auto_on_space(const Instance& instance, Options& options,
                                 const Registry& registry) {
  Value chosen{.kind = Value::map, .where = options.values().where};
  const std::string& name = instance.lazy() != nullptr ? instance.lazy()->traits().heuristic
                                                       : instance.space()->descriptor().heuristic;
  chosen.set("heuristic", Value::of(name, chosen.where));
  const Option declared[] = {{"heuristic", Option::heuristic}};
  Options holder = single_options(chosen, declared, {&registry});
  HeuristicPlan plan = registry.plan_heuristic(instance, holder, "heuristic");
  options = Options(holder.value("heuristic"));
  if (options.text("type") == "zero")
    plan.notes.emplace_back("this space has no heuristic by default, so the heuristic is zero");
  return plan;
}

HeuristicPlan plan_auto(const Instance& instance, Options& options, const Registry& registry) {
  if (!instance.is_stored()) return plan_auto_on_space(instance, options, registry);
  if (!instance.source().estimates.empty()) {
    options.set("type", "own");
    return plan_own_estimates(instance);
  }
  const auto* map = std::get_if<GridMap>(&instance.source().graph);
  if (map == nullptr && instance.points().empty()) {
    options.set("type", "zero");
    return {
        .guarantee = Guarantee::consistent,
        .build = [] { return ZeroHeuristic{}; },
        .notes = {"the graph has no coordinates, so the heuristic is zero; landmarks need none"}};
  }
  options.set("type", map == nullptr ? "euclidean" : map->moves == 4 ? "manhattan" : "octile");
  options.set("scale", "auto");
  Value chosen = options.values();
  HeuristicPlan plan = registry.plan_heuristic(instance, chosen);
  options = Options(chosen);
  return plan;
}

}  // namespace

HeuristicDescriptor auto_heuristic() {
  return {"auto",
          "octile or Manhattan on a grid, Euclidean with coordinates, otherwise zero; a "
          "generator's own heuristic comes first",
          "consistent; a generator's own is admissible",
          {},
          plan_auto,
          Need::nothing};
}

HeuristicDescriptor zero_heuristic() {
  return {"zero",
          "no estimate, which turns A* into Dijkstra's algorithm",
          "consistent",
          {},
          [](const Instance&, Options&, const Registry&) {
            return HeuristicPlan{.guarantee = Guarantee::consistent,
                                 .build = [] { return ZeroHeuristic{}; },
                                 .is_formula = true};
          },
          Need::nothing};
}

}  // namespace pathlab::detail
