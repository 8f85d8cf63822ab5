#include <algorithm>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/scramble.hpp>
#include <pathlab/algorithms/spaces/pancakes.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/suite/space_instance.hpp>

namespace pathlab::detail {
namespace {

using spaces::Estimate;
using spaces::Setting;
using spaces::State;

template <class Kind>
const Kind& space_of_kind(const Setting& setting, const Options& options, std::string_view kind) {
  if (const auto* space = dynamic_cast<const Kind*>(&setting.space())) return *space;
  options.fail("type",
               fmt::format("heuristic '{}' is for {}, and this space is {}", options.text("type"),
                           kind, setting.instance().descriptor().name));
}

spaces::HeuristicPlan zero_for_space(const Setting& /*setting*/, Options& /*options*/) {
  return {Guarantee::consistent, spaces::no_estimate};
}

spaces::HeuristicPlan auto_for_space(const Setting& setting, Options& options) {
  Value chosen{.kind = Value::map, .where = options.values().where};
  chosen.set("heuristic", Value::of(setting.instance().descriptor().heuristic, chosen.where));
  const Option declared[] = {{"heuristic", Option::heuristic}};
  Options holder = single_options(chosen, declared, {&setting.registry()});
  spaces::HeuristicPlan plan = setting.plan_heuristic(holder, "heuristic");
  options = Options(holder.value("heuristic"));
  if (options.text("type") == "zero")
    plan.notes.emplace_back("this space has no heuristic by default, so the heuristic is zero");
  return plan;
}

spaces::HeuristicPlan manhattan_for_space(const Setting& setting, Options& options) {
  const auto& tiles = space_of_kind<spaces::Tiles>(setting, options, "tiles");
  if (options.text("scale") != "auto" && options.number("scale") != 1)
    options.fail("scale", "on tiles, scale the estimate with the algorithm's 'weight'");
  options.set("scale", "1");
  return {Guarantee::consistent, manhattan_on(tiles)};
}

spaces::HeuristicPlan max_for_space(const Setting& setting, Options& options) {
  spaces::HeuristicPlan plan{Guarantee::consistent};
  std::vector<spaces::Heuristic> heuristics;
  Value parts = options.value("of");
  for (Value& part : parts.items) {
    const spaces::HeuristicPlan one = setting.plan_heuristic(part);
    plan.guarantee = std::min(plan.guarantee, one.guarantee);
    plan.notes.insert(plan.notes.end(), one.notes.begin(), one.notes.end());
    heuristics.push_back(one.heuristic);
  }
  options.set("of", parts);
  plan.heuristic = [heuristics](const State& goal) {
    std::vector<Estimate> estimates(heuristics.size());
    std::ranges::transform(heuristics, estimates.begin(),
                           [&](const auto& one) { return one(goal); });
    return [estimates](const State& state) {
      Cost largest = 0;
      for (const Estimate& estimate : estimates) largest = std::max(largest, estimate(state));
      return largest;
    };
  };
  return plan;
}

// The error is drawn from the state itself, since its node number differs from search to search.
// It is rounded to whole moves, as often up as its fraction says, so small estimates get it too.
spaces::HeuristicPlan noisy_for_space(const Setting& setting, Options& options) {
  spaces::HeuristicPlan plan = setting.plan_heuristic(options, "base");
  const bool upward = options.text("direction") == "up";
  const double error = options.number("error");
  const double share = options.number("share");
  if (!upward && error > 1) options.fail("error", "a downward error can be 1 at most");
  if (error * share > 0)
    plan.guarantee = std::min(plan.guarantee, upward ? Guarantee::none : Guarantee::admissible);
  const std::uint64_t seed =
      scramble(setting.seed(), static_cast<std::uint64_t>(options.integer("seed")));
  plan.heuristic = [=, heuristic = plan.heuristic](const State& goal) {
    return [=, base = heuristic(goal)](const State& state) {
      std::uint64_t key = 0;
      for (const std::uint8_t number : state) key = (key + number) * 0x9e3779b97f4a7c15 + 1;
      const auto draw = [&](int which) {
        return static_cast<double>(scramble(seed + which, key) >> 11) * 0x1p-53;
      };
      const Cost estimate = base(state);
      if (draw(0) >= share) return estimate;
      const auto change =
          static_cast<Cost>(error * draw(1) * static_cast<double>(estimate) + draw(2));
      return upward ? std::min(estimate + change, Cost{1} << 31) : estimate - change;
    };
  };
  return plan;
}

HeuristicDescriptor linear_conflict_heuristic() {
  return spaces::describe_heuristic(
      "linear-conflict",
      "for tiles: Manhattan, and two moves for each tile that must leave its line", "consistent",
      {}, [](const Setting& setting, Options& options) {
        return spaces::HeuristicPlan{
            Guarantee::consistent,
            linear_conflict_on(space_of_kind<spaces::Tiles>(setting, options, "tiles"))};
      });
}

HeuristicDescriptor gap_heuristic() {
  return spaces::describe_heuristic(
      "gap", "for pancakes: the neighbours that are not neighbours in the goal", "consistent",
      {{"ignore", Option::integer, "GAP-k: leave out the gaps of this many of the smallest", "0", 0,
        State::capacity}},
      [](const Setting& setting, Options& options) {
        space_of_kind<spaces::Pancakes>(setting, options, "pancakes");
        return spaces::HeuristicPlan{Guarantee::consistent,
                                     gap_ignoring(static_cast<int>(options.integer("ignore")))};
      });
}

}  // namespace

void add_space_heuristics(Registry& registry) {
  for (const auto& [name, plan] : {std::pair{"auto", &auto_for_space},
                                   {"zero", &zero_for_space},
                                   {"manhattan", &manhattan_for_space},
                                   {"max", &max_for_space},
                                   {"noisy", &noisy_for_space}}) {
    std::ranges::find(registry.heuristics, name, &HeuristicDescriptor::name)->plan_space = plan;
  }
  registry.heuristics.insert(registry.heuristics.end(),
                             {linear_conflict_heuristic(), gap_heuristic(), patterns_heuristic()});
}

}  // namespace pathlab::detail
