#include <fmt/format.h>

#include <pathlab/experiments/instance/configuration.hpp>
#include <pathlab/experiments/plugin/needs.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// The largest sum that a search forms is two bidirectional keys.
void check_keys_fit(const CostProfile& costs, const Configuration& configuration) {
  const Fraction weight = configuration.weight();
  Cost largest = costs.path_bound;
  const auto include = [&](std::string_view option, const HeuristicPlan& plan) {
    largest = std::max(largest, plan.largest);
    if (largest >= cost_limit)
      configuration.options.fail(option,
                                 "this heuristic's estimates could overflow; scale it down");
  };
  include("heuristic", configuration.heuristic);
  for (const auto& [option, guide] : configuration.guides) include(option, guide);
  if (4 * (Wide{weight.numerator} + weight.denominator) * largest > infinite_cost) {
    const std::string name = configuration.weight_option();
    configuration.options.fail(
        name, fmt::format("weight {} is kept exact as {}/{}, which could overflow with this "
                          "graph's costs; use fewer digits",
                          configuration.options.text(name), weight.numerator, weight.denominator));
  }
}

// Checks the heuristic against the weight, and gives their joint guarantee.
Guarantee checked_guarantee(const Configuration& configuration, const CostProfile& costs) {
  check_keys_fit(costs, configuration);
  const Fraction weight = configuration.weight();
  const Guarantee guarantee =
      weight.numerator == 0 ? Guarantee::consistent : configuration.heuristic.guarantee;
  if (configuration.wants_lower_bound() &&
      (guarantee != Guarantee::consistent || weight.numerator > weight.denominator)) {
    configuration.options.fail(
        "lower_bound", "the lower bound needs a consistent heuristic and a weight of at most 1");
  }
  return guarantee;
}

// Whether an algorithm searches backward depends on its options, and so is known only from its
// plan.
void check_sides(const Instance& instance, const Configuration& configuration) {
  const Options& options = configuration.options;
  if (configuration.wants_lower_bound()) require(Need::backward, instance, options, "lower_bound");
  if (std::ranges::count(configuration.algorithm.sides, backward) == 0) return;
  const bool is_reversed = options.has("reverse") && options.text("reverse") == "true";
  require(Need::backward, instance, options, is_reversed ? "reverse" : "algorithm");
}

// Says so if the algorithm has set itself a max_expansions.
void note_default_limit(Configuration& configuration) {
  const Options& options = configuration.options;
  if (!options.has("max_expansions") || configuration.entry->options.has("max_expansions")) return;
  configuration.heuristic.notes.push_back(
      fmt::format("by default a query ends as 'limit' after {}; set max_expansions to allow more",
                  counted(options.integer("max_expansions"), "expansion")));
}

// Any-angle problems also have a graph of eight moves, on which other searches run. What they
// promise holds for that graph alone.
void check_moves(const Instance& instance, Configuration& configuration) {
  if (instance.corners() == nullptr) return;
  if (configuration.wants_lower_bound())
    configuration.options.fail("lower_bound", "there is no lower bound with 'moves: any'");
  const AlgorithmDescriptor& descriptor = *configuration.entry->descriptor;
  if (descriptor.needs != Need::any_angle && !takes_command(descriptor))
    configuration.algorithm.promise = Promise::nothing("it searches along eight directions only");
}

std::string queue_name(const Configuration& configuration) {
  const auto& takes_grid_queue = configuration.algorithm.takes_grid_queue;
  const HeuristicPlan& heuristic = configuration.heuristic;
  if (takes_grid_queue && heuristic.is_formula && takes_grid_queue(heuristic.build()))
    return "grid";
  return configuration.options.has("queue") ? configuration.options.text("queue") : "";
}

}  // namespace

std::string Configuration::weight_option() const {
  const std::vector<Option>& declared = entry->descriptor->options;
  const auto found = std::ranges::find(declared, Option::Role::weight, &Option::role);
  return found == declared.end() ? "" : found->name;
}

std::string Configuration::heuristic_key(std::string_view option) const {
  return options.has(option) ? to_json(options.value(option)) : "";
}

std::vector<std::string> Configuration::guide_options() const {
  std::vector<std::string> names;
  for (const Option& option : entry->descriptor->options) {
    if (option.role == Option::Role::guide && options.has(option.name))
      names.push_back(option.name);
  }
  return names;
}

std::string Configuration::promise_text() const {
  const Promise& promise = algorithm.promise;
  const std::string claim = !promise.bound ? "promises nothing"
                            : *promise.bound == Fraction{}
                                ? "optimal"
                                : fmt::format("at most {} x optimal", promise.bound->value());
  return promise.remark.empty() ? claim : claim + ": " + promise.remark;
}

Configuration unplanned(const AlgorithmEntry& entry) {
  // The list of graphs that an entry runs on does not affect its results on this one, so it must
  // not be part of the rows' key.
  Value values = entry.options.values();
  values.erase("graphs");
  return {&entry, Options(std::move(values))};
}

Configuration configure(const Instance& instance, const AlgorithmEntry& entry,
                        const Registry& registry) {
  require_needs_of(*entry.descriptor, registry.algorithms, instance, entry.options, "algorithm");
  Configuration configuration = unplanned(entry);
  Options& options = configuration.options;
  configuration.heuristic = options.has("heuristic")
                                ? registry.plan_heuristic(instance, options, "heuristic")
                                : HeuristicPlan{.guarantee = Guarantee::consistent,
                                                .build = [] { return AnyHeuristic(); },
                                                .is_formula = true};
  for (const std::string& name : configuration.guide_options())
    configuration.guides[name] = registry.plan_heuristic(instance, options, name);
  if (entry.descriptor->needs == Need::nothing && instance.is_stored() && options.has("max_memory"))
    configuration.heuristic.notes.emplace_back(
        "max_memory is for state spaces, and has no effect here");
  const Guarantee guarantee = checked_guarantee(configuration, instance.costs());
  configuration.algorithm = entry.descriptor->plan(instance, options, guarantee);
  check_sides(instance, configuration);
  check_moves(instance, configuration);
  configuration.queue = queue_name(configuration);
  note_default_limit(configuration);
  return configuration;
}

}  // namespace pathlab::detail
