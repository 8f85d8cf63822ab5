#pragma once

#include <memory>
#include <string>
#include <vector>

#include <pathlab/algorithms/spaces/space.hpp>
#include <pathlab/experiments/suite/search_descriptors.hpp>

namespace pathlab::detail {
class SpaceInstance;
class TableAccount;
}  // namespace pathlab::detail

// What a state space adds to the registry, and what the `plan_space` of a heuristic or an algorithm
// is given and returns.
namespace pathlab::spaces {

struct Descriptor {
  std::string name;
  std::string summary;
  std::vector<Option> options;  // `seed` and `queries` are added
  std::function<std::shared_ptr<const Space>(const Options&)> make;
  std::string heuristic = "zero";  // what `auto` stands for
};

struct HeuristicPlan {
  Guarantee guarantee = Guarantee::none;
  Heuristic heuristic;  // costly work belongs in its calls, and not in the plan
  std::vector<std::string> notes;
};

// The Heuristic whose estimates are all 0.
Estimate no_estimate(const State& goal);

// One algorithm entry on one space. Copies are cheap, and last as long as the space does.
class Setting {
 public:
  Setting(const detail::SpaceInstance& instance, const Registry& registry);

  const Space& space() const;
  std::uint64_t seed() const;
  // Plans the heuristic in option `name`, and leaves its effective options there.
  HeuristicPlan plan_heuristic(Options& options, const std::string& name) const;
  HeuristicPlan plan_heuristic(Value& heuristic) const;

  // For pathlab's own components.
  const detail::SpaceInstance& instance() const { return *instance_; }
  detail::TableAccount& tables() const { return *tables_; }
  const Registry& registry() const { return *registry_; }

 private:
  const detail::SpaceInstance* instance_;
  const Registry* registry_;
  std::shared_ptr<detail::TableAccount> tables_;
};

// The descriptor of a heuristic that is only for spaces. `plan` refuses those that it does not
// suit.
HeuristicDescriptor describe_heuristic(std::string name, std::string summary, std::string guarantee,
                                       std::vector<Option> options,
                                       std::function<HeuristicPlan(const Setting&, Options&)> plan);

}  // namespace pathlab::spaces
