#include <pathlab/algorithms/heuristics/landmarks.hpp>
#include <pathlab/algorithms/heuristics/maximum.hpp>
#include <pathlab/algorithms/heuristics/noisy.hpp>
#include <pathlab/algorithms/heuristics/perfect.hpp>
#include <pathlab/algorithms/spaces/derived_estimates.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/rounding.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/plugin/query_clock.hpp>
#include <pathlab/experiments/plugin/registry.hpp>
#include <pathlab/experiments/rules/rule_space.hpp>

// Heuristics that are made from the graph's distances, or from other heuristics.
namespace pathlab::detail {
namespace {

// `perfect` stands for an ideal heuristic, so the search that it needs is left out of the time.
template <class G>
struct UntimedPerfect {
  PerfectHeuristic<G> perfect;

  void prepare(NodeId goal, Side side) {
    const QueryClock::Pause pause;
    perfect.prepare(goal, side);
  }
  void aim(NodeId goal, Side side) { perfect.aim(goal, side); }
  Cost operator()(NodeId node) const { return perfect(node); }
  std::size_t table_bytes() const { return perfect.table_bytes(); }
};
template <class G>
UntimedPerfect(PerfectHeuristic<G>) -> UntimedPerfect<G>;

Option seed_option() {
  return {"seed", Option::integer, "mixed with the graph's seed for the random choices", "1"};
}

std::uint64_t mixed_seed(const Instance& instance, const Options& options) {
  return scramble(instance.seed(), static_cast<std::uint64_t>(options.integer("seed")));
}

HeuristicPlan plan_landmarks(const Instance& instance, Options& options,
                             const Registry& /*registry*/) {
  const LandmarkOptions chosen{.count = static_cast<std::size_t>(options.integer("count")),
                               .farthest = options.text("selection") == "farthest",
                               .one_per_node = options.text("lookup") == "random",
                               .seed = mixed_seed(instance, options)};
  return {chosen.one_per_node ? Guarantee::admissible : Guarantee::consistent, [&instance, chosen] {
            return instance.visit([&](const auto& graph) { return Landmarks(graph, chosen); });
          }};
}

HeuristicPlan plan_perfect(const Instance& instance, Options& /*options*/,
                           const Registry& /*registry*/) {
  return {Guarantee::consistent, [&instance] {
            return instance.visit([](const auto& graph) {
              return AnyHeuristic(UntimedPerfect{PerfectHeuristic(graph)});
            });
          }};
}

// What rounding took from the largest of the parts.
auto remainder_of_largest(const std::vector<HeuristicPlan>& plans) {
  return [plans, parts = std::make_shared<std::vector<AnyHeuristic>>()](NodeId goal, Side side,
                                                                        NodeId node) {
    FineCost largest_seen = 0;
    FineCost largest_typed = 0;
    for (std::size_t index = 0; index < plans.size(); ++index) {
      if (parts->size() == index) parts->push_back(plans[index].build());
      (*parts)[index].aim(goal, side);
      const FineCost seen = (*parts)[index](node) * fine_unit;
      const auto& remainder = plans[index].remainder;
      largest_seen = std::max(largest_seen, seen);
      largest_typed = std::max(largest_typed, seen + (remainder ? remainder(goal, side, node) : 0));
    }
    return largest_typed - largest_seen;
  };
}

HeuristicPlan plan_max(const Instance& instance, Options& options, const Registry& registry) {
  HeuristicPlan plan{Guarantee::consistent};
  std::vector<HeuristicPlan> plans;
  Value parts = options.value("of");
  for (Value& part : parts.items) {
    const HeuristicPlan one = registry.plan_heuristic(instance, part);
    plan.guarantee = std::min(plan.guarantee, one.guarantee);
    plan.largest = std::max(plan.largest, one.largest);
    plan.no_path = std::min(plan.no_path, one.no_path);
    plan.notes.insert(plan.notes.end(), one.notes.begin(), one.notes.end());
    plans.push_back(one);
  }
  options.set("of", parts);
  if (std::ranges::any_of(plans, [](const HeuristicPlan& one) { return one.remainder != nullptr; }))
    plan.remainder = remainder_of_largest(plans);
  plan.build = [plans, space = instance.space()]() -> AnyHeuristic {
    MaximumHeuristic maximum;
    for (const HeuristicPlan& one : plans) maximum.parts.push_back(one.build());
    if (space == nullptr) return maximum;
    std::vector<spaces::Heuristic> of_states(plans.size());
    std::ranges::transform(maximum.parts, of_states.begin(), on_states);
    return StateHeuristic{space, largest_of(of_states)};
  };
  return plan;
}

NoisyHeuristic::Key key_of_states(const RuleSpace* space) {
  if (space == nullptr) return nullptr;
  return [space](NodeId node) {
    std::uint64_t key = 0;
    for (const char letter : space->or_in_force().state(node)) key = scramble(key, letter & 0xff);
    return key;
  };
}

HeuristicPlan plan_noisy(const Instance& instance, Options& options, const Registry& registry) {
  const HeuristicPlan base = registry.plan_heuristic(instance, options, "base");
  const bool upward = options.text("direction") == "up";
  const double error = options.number("error");
  const double share = options.number("share");
  if (!upward && error > 1) options.fail("error", "a downward error can be 1 at most");
  const double largest = static_cast<double>(std::max(base.largest, instance.costs().path_bound)) *
                         (upward ? 1 + error : 1);
  const Guarantee kept = error * share == 0 ? Guarantee::consistent
                         : upward           ? Guarantee::none
                                            : Guarantee::admissible;
  return {
      .guarantee = std::min(base.guarantee, kept),
      .build = [=, build = base.build, no_path = base.no_path,
                key = key_of_states(rule_space_of(instance)), seed = mixed_seed(instance, options),
                space = instance.space()]() -> AnyHeuristic {
        const double signed_error = upward ? error : -error;
        if (space == nullptr)
          return NoisyHeuristic(build(), signed_error, share, seed, no_path, key);
        return StateHeuristic{space, with_noise(on_states(build()), signed_error, share, seed)};
      },
      .largest = static_cast<Cost>(std::min(largest, static_cast<double>(cost_limit))),
      .notes = base.notes,
      .no_path = base.no_path};
}

}  // namespace

HeuristicDescriptor landmarks_heuristic() {
  return {"landmarks",
          "ALT, or the differential heuristic: bounds from stored distances to a few nodes",
          "consistent; only admissible with lookup: random",
          {{"count", Option::integer, "how many landmarks", "8", 1, 1024},
           {.name = "selection",
            .type = Option::choice,
            .summary = "how landmarks are placed",
            .fallback = "farthest",
            .choices = {"farthest", "random"}},
           {.name = "lookup",
            .type = Option::choice,
            .summary = "a node asks all landmarks, or one picked at random for it",
            .fallback = "all",
            .choices = {"all", "random"}},
           seed_option()},
          plan_landmarks};
}

HeuristicDescriptor perfect_heuristic() {
  return {.name = "perfect",
          .summary = "the true distance; finding it is kept out of the query's time",
          .guarantee = "consistent",
          .plan = plan_perfect,
          .untimed = true};
}

HeuristicDescriptor max_heuristic() {
  return {"max",
          "the largest of several estimates",
          "whatever all its parts guarantee",
          {{.name = "of",
            .type = Option::heuristics,
            .summary = "a list of heuristics",
            .required = true}},
          plan_max,
          Need::nothing};
}

HeuristicDescriptor noisy_heuristic() {
  return {"noisy",
          "another heuristic, spoiled on purpose by seeded error",
          "downward: admissible if its base is, but not consistent; upward: nothing",
          {{"base", Option::heuristic, "the heuristic to spoil", "auto"},
           {"error", Option::number, "the largest error, as a part of the estimate", "0.5", 0, 100},
           {"share", Option::number, "the part of the nodes that get an error", "0.5", 0, 1},
           {.name = "direction",
            .type = Option::choice,
            .summary = "the sign of the error",
            .fallback = "down",
            .choices = {"down", "up"}},
           seed_option()},
          plan_noisy,
          Need::nothing};
}

}  // namespace pathlab::detail
