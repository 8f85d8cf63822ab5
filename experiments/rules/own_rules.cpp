#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <pathlab/experiments/external/failure.hpp>
#include <pathlab/experiments/rules/numbered_states.hpp>
#include <pathlab/experiments/rules/rule_space.hpp>

// Rules and their heuristics in the user's own C++.
namespace pathlab::detail {
namespace {

auto guarded(const char* what, const std::string& state, const auto& call) try {
  return call();
} catch (const std::bad_alloc&) {
  throw;
} catch (const std::exception& error) {
  throw OutsideFailure(
      fmt::format("the {} threw '{}' for the state {}", what, error.what(), quoted_excerpt(state)));
}

class OwnRules final : public MoveSource {
 public:
  explicit OwnRules(std::shared_ptr<const spaces::Rules> rules) : rules_(std::move(rules)) {
    problems = rules_->problems();
    reversal = rules_->reversal();
  }

  Listing moves(Side side, std::span<const std::string> states, const std::string*) override {
    Listing listing;
    for (const std::string& state : states) {
      auto& moves = listing.moves.emplace_back();
      guarded("space", state, [&] {
        side == forward ? rules_->add_moves(state, moves) : rules_->add_reverse_moves(state, moves);
      });
    }
    return listing;
  }

  Listing goals(std::span<const std::string> states, const std::string& test) override {
    Listing listing;
    for (const std::string& state : states)
      listing.goals.push_back(guarded("space", state, [&] { return rules_->passes(state, test); }));
    return listing;
  }

  std::string shown(const std::string& state) const override { return state; }
  std::string json(const std::string& state) const override {
    return nlohmann::json(state).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
  const spaces::Rules* rules() const override { return rules_.get(); }

 private:
  std::shared_ptr<const spaces::Rules> rules_;
};

TextHeuristic::Toward own_estimate_toward(const RuleSpace& space,
                                          const spaces::RulesEstimate& estimate,
                                          const std::string& goal, Side side) {
  const std::string end = is_test(goal) ? name_of_test(goal) : goal;
  return [&space, estimate, end, side](const NumberedStates& states, NodeId node) {
    const std::string& state = states.state(node);
    const double value = guarded("heuristic", state, [&] {
      return side == forward ? estimate(state, end) : estimate(end, state);
    });
    if (value >= 0) return space.moves().whole_estimate(value);
    throw OutsideFailure(
        fmt::format("the heuristic gave {} for the state {}", value, quoted_excerpt(state)));
  };
}

}  // namespace

std::unique_ptr<MoveSource> moves_of_rules(std::shared_ptr<const spaces::Rules> rules) {
  if (!rules) throw InputError("this space's descriptor made no rules");
  return std::make_unique<OwnRules>(std::move(rules));
}

}  // namespace pathlab::detail

pathlab::HeuristicDescriptor pathlab::spaces::describe_estimate(
    std::string name, std::string summary, Guarantee guarantee, std::vector<Option> options,
    std::function<RulesEstimate(const Rules&, Options&)> plan) {
  const auto for_harness = [guarantee, plan = std::move(plan)](const Instance& instance,
                                                               Options& typed, const Registry&) {
    const detail::RuleSpace* space = detail::rule_space_of(instance);
    const Rules* rules = space != nullptr ? space->moves().source().rules() : nullptr;
    if (rules == nullptr) {
      typed.fail("type", fmt::format("heuristic '{}' is for a space that has spaces::Rules",
                                     typed.text("type")));
    }
    const detail::TextHeuristic heuristic(
        *space,
        std::bind_front(detail::own_estimate_toward, std::cref(*space), plan(*rules, typed)));
    return pathlab::HeuristicPlan{.guarantee = guarantee,
                                  .build = [heuristic] { return AnyHeuristic(heuristic); },
                                  .no_path = instance.costs().path_bound};
  };
  const char* const words[] = {"nothing", "admissible", "consistent"};
  return {std::move(name),    std::move(summary), words[static_cast<int>(guarantee)],
          std::move(options), for_harness,        Need::nothing};
}
