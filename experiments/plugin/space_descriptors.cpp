#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/plugin/space_descriptors.hpp>

namespace pathlab::spaces {

const Space& Setting::space() const { return instance.space()->own_space(); }

HeuristicDescriptor describe_heuristic(
    std::string name, std::string summary, std::string guarantee, std::vector<Option> options,
    std::function<HeuristicPlan(const Setting&, Options&)> plan) {
  const auto for_harness = [plan = std::move(plan)](const Instance& instance, Options& typed,
                                                    const Registry& /*registry*/) {
    const HeuristicPlan own = plan({instance}, typed);
    return pathlab::HeuristicPlan{
        .guarantee = own.guarantee,
        .build = [held = detail::StateHeuristic{instance.space(), own.heuristic}] { return held; },
        .notes = own.notes};
  };
  return {std::move(name),    std::move(summary), std::move(guarantee),
          std::move(options), for_harness,        Need::states};
}

}  // namespace pathlab::spaces
