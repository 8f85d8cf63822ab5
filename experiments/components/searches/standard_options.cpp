#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/components/spaces/default_limit.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/plugin/needs.hpp>

namespace pathlab::kit {

using detail::above_one;
using detail::choice_option;

namespace {

Ties read_ties(const Instance& instance, Options& options) {
  const std::string name = options.text("ties");
  if (name == "name") {
    detail::require(Need::stored_arcs, instance, options, "ties");
    if (detail::option_is(options, "queue", "batched"))
      options.fail("ties", "'queue: batched' takes equal keys in any order, and so not by name");
    if (options.has("queue")) options.set("queue", "heap");
    return {Ties::name, instance.name_ranks().data()};
  }
  if (name == "low-g") return Ties::low_g;
  if (name == "lifo") return Ties::lifo;
  return name == "fifo" ? Ties::fifo : Ties::high_g;
}

// Buckets are sized for the typical arc, and gain nothing where most keys would miss them.
bool suits_buckets(const CostProfile& costs) {
  return costs.typical > 0 && costs.dearest / costs.typical < 10'000;
}

}  // namespace

std::vector<Option> search_options(std::initializer_list<std::string_view> shared,
                                   const std::vector<Option>& own) {
  const std::vector<Option> known{
      {"heuristic", Option::heuristic, "a heuristic's name, or a map with its type and options",
       "auto"},
      {.name = "weight",
       .type = Option::number,
       .summary = "multiplies the heuristic, exactly",
       .fallback = "1",
       .role = Option::Role::weight},
      choice_option("ties",
                    "which of equal keys goes first, and then the latest push; name is "
                    "alphabetical, with numbers in their order",
                    {"high-g", "low-g", "lifo", "fifo", "name"}),
      {.name = "reopen",
       .type = Option::flag,
       .summary = "expand a node again when a cheaper way turns up; auto does unless the heuristic "
                  "is consistent",
       .fallback = "auto",
       .choices = {"auto"}},
      choice_option("queue",
                    "never changes what is expanded; auto takes buckets unless costs vary hugely",
                    {"auto", "heap", "bucket"}),
      choice_option("direction", "which side expands next", {"alternate", "smaller-open"}),
  };
  std::vector<Option> options;
  for (const std::string_view name : shared) {
    const auto option = std::ranges::find(known, name, &Option::name);
    if (option == known.end()) {
      throw std::invalid_argument(
          fmt::format("'{}' is not a standard option: those are heuristic, weight, ties, reopen, "
                      "queue and direction, and the limits are always added",
                      name));
    }
    options.push_back(*option);
  }
  options.insert(options.end(), own.begin(), own.end());
  for (Option limit : {Option{"max_expansions", Option::integer,
                              "a query that needs more gets status limit", "", 1},
                       Option{"max_seconds", Option::number,
                              "a query that takes longer gets status limit", "", 1e-6, 1e9}}) {
    if (std::ranges::count(own, limit.name, &Option::name) == 0)
      options.push_back(std::move(limit));
  }
  return options;
}

SearchOptions read_search_options(const Instance& instance, Options& options, Guarantee guarantee) {
  const detail::SpaceInstance* space = instance.space();
  if (space != nullptr) set_default_limit(space->space(), options, detail::Remembers::states);
  if (instance.lazy() != nullptr) instance.lazy()->set_default_limit(options);
  SearchOptions search;
  if (options.has("weight")) search.weight = options.fraction("weight");
  if (options.has("ties")) search.ties = read_ties(instance, options);
  if (options.has("max_expansions")) search.limits.expansions = options.integer("max_expansions");
  if (options.has("max_seconds")) search.limits.seconds = options.number("max_seconds");
  if (options.has("reopen")) {
    if (options.text("reopen") == "auto")
      options.set("reopen", guarantee == Guarantee::consistent ? "false" : "true");
    search.reopen = options.flag("reopen");
  }
  if (options.has("queue")) {
    if (options.text("queue") == "auto") {
      options.set("queue", space != nullptr || suits_buckets(instance.costs()) ? "bucket" : "heap");
    }
    search.queue = options.text("queue") == "heap" ? QueueKind::heap : QueueKind::bucket;
  }
  return search;
}

Promise one_sided_promise(Guarantee guarantee, const SearchOptions& search) {
  if (guarantee == Guarantee::none)
    return Promise::nothing("the heuristic is not declared admissible");
  if (guarantee == Guarantee::admissible && !search.reopen) {
    return Promise::nothing("the heuristic is not declared consistent, and nodes are not reopened");
  }
  return {above_one(search.weight) ? search.weight : Fraction{}};
}

}  // namespace pathlab::kit

namespace pathlab::detail {

AlgorithmDescriptor for_any_problem(AlgorithmDescriptor descriptor) {
  descriptor.needs = Need::nothing;
  descriptor.options.push_back(
      {"max_memory", Option::size,
       "on a state space, a query that needs more gets status limit; the default is half the free "
       "memory, shared among the jobs"});
  return descriptor;
}

}  // namespace pathlab::detail
