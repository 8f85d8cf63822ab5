#include <pathlab/experiments/suite/registry.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab {

HeuristicPlan Registry::plan_heuristic(const Instance& instance, Value& heuristic) const {
  Options options(heuristic);
  const auto& descriptor = detail::find_named(heuristics, options.value("type"), "heuristic");
  HeuristicPlan plan = descriptor.plan(instance, options, *this);
  heuristic = options.values();
  heuristic.text = options.text("type");
  return plan;
}

HeuristicPlan Registry::plan_heuristic(const Instance& instance, Options& options,
                                       const std::string& name) const {
  Value heuristic = options.value(name);
  HeuristicPlan plan = plan_heuristic(instance, heuristic);
  options.set(name, std::move(heuristic));
  return plan;
}

}  // namespace pathlab
