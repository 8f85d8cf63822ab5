#include <fmt/format.h>

#include <pathlab/experiments/suite/configuration.hpp>
#include <pathlab/experiments/suite/document.hpp>

namespace pathlab::detail {
namespace {

// The largest sum that a search forms is two bidirectional keys.
void check_keys_fit(const Instance& instance, const Configuration& configuration) {
  const Fraction weight = configuration.weight();
  const Cost largest = std::max(instance.costs().path_bound, configuration.heuristic.largest);
  if (largest >= cost_limit) {
    configuration.options.fail("heuristic",
                               "this heuristic's estimates could overflow; scale it down");
  }
  if (4 * (Wide{weight.numerator} + weight.denominator) * largest > infinite_cost) {
    const std::string name =
        name_in_role(configuration.entry->descriptor->options, Option::Role::weight);
    configuration.options.fail(
        name, fmt::format("weight {} is kept exact as {}/{}, which could overflow with this "
                          "graph's costs; use fewer digits",
                          configuration.options.text(name), weight.numerator, weight.denominator));
  }
}

}  // namespace

std::string Configuration::heuristic_key() const {
  return options.has("heuristic") ? to_json(options.value("heuristic")) : "";
}

std::string Configuration::promise_text() const {
  const Promise& promise = algorithm.promise;
  const std::string claim = !promise.bound ? "promises nothing"
                            : *promise.bound == Fraction{}
                                ? "optimal"
                                : fmt::format("at most {} x optimal", promise.bound->value());
  return promise.remark.empty() ? claim : claim + ": " + promise.remark;
}

Configuration configure(const Instance& instance, const AlgorithmEntry& entry,
                        const Registry& registry) {
  // Where else an entry runs is no part of what it does here, and so must not key its rows.
  Value values = entry.options.values();
  values.erase("graphs");
  Configuration configuration{&entry, Options(std::move(values))};
  Options& options = configuration.options;
  configuration.heuristic =
      options.has("heuristic")
          ? registry.plan_heuristic(instance, options, "heuristic")
          : HeuristicPlan{Guarantee::consistent, [] { return AnyHeuristic(); }};
  check_keys_fit(instance, configuration);
  const Fraction weight = configuration.weight();
  const Guarantee guarantee =
      weight.numerator == 0 ? Guarantee::consistent : configuration.heuristic.guarantee;
  if (configuration.wants_lower_bound() &&
      (guarantee != Guarantee::consistent || weight.numerator > weight.denominator)) {
    options.fail("lower_bound",
                 "the lower bound needs a consistent heuristic and a weight of at most 1");
  }
  configuration.algorithm = entry.descriptor->plan(instance, options, guarantee);
  return configuration;
}

}  // namespace pathlab::detail
