#include <fmt/format.h>

#include <pathlab/experiments/suite/space_instance.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::spaces {

Estimate no_estimate(const State& /*goal*/) {
  return [](const State&) { return Cost{0}; };
}

Setting::Setting(const detail::SpaceInstance& instance, const Registry& registry)
    : instance_(&instance),
      registry_(&registry),
      tables_(std::make_shared<detail::TableAccount>()) {}

const Space& Setting::space() const { return instance_->space(); }
std::uint64_t Setting::seed() const { return instance_->seed(); }

HeuristicPlan Setting::plan_heuristic(Value& heuristic) const {
  Options options(heuristic);
  const auto& descriptor =
      detail::find_named(registry_->heuristics, options.value("type"), "heuristic");
  if (!descriptor.plan_space) {
    options.fail("type",
                 fmt::format("heuristic '{}' needs a stored graph; on a state space use {}",
                             descriptor.name, detail::those_for_spaces(registry_->heuristics)));
  }
  HeuristicPlan plan = descriptor.plan_space(*this, options);
  heuristic = options.values();
  heuristic.text = options.text("type");
  return plan;
}

HeuristicPlan Setting::plan_heuristic(Options& options, const std::string& name) const {
  Value heuristic = options.value(name);
  HeuristicPlan plan = plan_heuristic(heuristic);
  options.set(name, std::move(heuristic));
  return plan;
}

HeuristicDescriptor describe_heuristic(
    std::string name, std::string summary, std::string guarantee, std::vector<Option> options,
    std::function<HeuristicPlan(const Setting&, Options&)> plan) {
  const auto refuse = [name](const Instance&, Options& typed,
                             const Registry&) -> pathlab::HeuristicPlan {
    typed.fail("type",
               fmt::format("heuristic '{}' is for state spaces, and this graph is stored", name));
  };
  return {.name = std::move(name),
          .summary = std::move(summary),
          .guarantee = std::move(guarantee),
          .options = std::move(options),
          .plan = refuse,
          .plan_space = std::move(plan),
          .only_for_spaces = true};
}

}  // namespace pathlab::spaces
