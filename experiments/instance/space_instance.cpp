#include <algorithm>

#include <fmt/format.h>

#include <pathlab/algorithms/spaces/space_graph.hpp>
#include <pathlab/experiments/instance/checked_space.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/generators/puzzles/puzzles.hpp>

namespace pathlab::detail {

SpaceInstance::SpaceInstance(const GraphEntry& entry)
    : descriptor_(*entry.space),
      options_(entry.options),
      own_space_(descriptor_.make(entry.options)),
      space_(checked_space(own_space_)),
      costs_(spaces::cost_profile(space_->shape())),
      seed_(static_cast<std::uint64_t>(entry.options.integer("seed"))),
      packing_(space_->shape()),
      states_(packing_.words()),
      shared_goals_{space_->goal()} {
  if (const auto& added = entry.added_query) {
    const auto end = [&](const std::string& text) {
      return node_of(text.empty() ? space_->goal() : parse_state(text, *space_, added->where));
    };
    queries_.push_back({{end(added->source), end(added->target)}});
  } else {
    queries_ = make_space_queries(*this, Options(entry.options.value("queries")), notes_);
  }
  std::string goal_note = "each query has its own goal";
  for (const Side side : {forward, backward}) {
    const NodeId goal = goal_of(queries_.front().ends, side);
    const auto shares = [&](const SourceQuery& query) { return goal_of(query.ends, side) == goal; };
    if (!std::ranges::all_of(queries_, shares)) continue;
    shared_goals_.push_back(state_of(goal));
    if (side == forward) goal_note = fmt::format("the goal is '{}'", state_of(goal).text());
  }
  notes_.insert(notes_.begin(), goal_note);
}

NodeId SpaceInstance::node_of(const spaces::State& state) const {
  std::array<Packing::Word, spaces::State::capacity / 8> packed{};
  packing_.pack(state, packed.data());
  const std::scoped_lock lock(mutex_);
  return states_.number(packed.data(), states_.hash(packed.data()));
}

spaces::State SpaceInstance::state_of(NodeId node) const {
  const std::scoped_lock lock(mutex_);
  if (node >= states_.size()) return {};
  spaces::State state(shared_goals_.front().size());
  packing_.unpack(states_[node], state);
  return state;
}

TableSource SpaceInstance::tables_for(const spaces::State& goal) const {
  const bool lasting = std::ranges::count(shared_goals_, goal) != 0;
  return [this, lasting](const TableRecipe& recipe) { return tables_.get(recipe, lasting); };
}

std::vector<Cost> estimates_of(const spaces::Estimate& estimate, std::size_t count,
                               const std::function<spaces::State(std::size_t)>& state_at) {
  constexpr std::size_t batch_size = 4096;
  const auto* batched = estimate.target<BatchEstimate>();
  std::vector<Cost> estimates;
  estimates.reserve(count);
  while (estimates.size() < count) {
    std::vector<spaces::State> states(std::min(batch_size, count - estimates.size()));
    for (std::size_t index = 0; index < states.size(); ++index)
      states[index] = state_at(estimates.size() + index);
    if (batched != nullptr) {
      std::ranges::copy(batched->many(states), std::back_inserter(estimates));
    } else {
      std::ranges::transform(states, std::back_inserter(estimates), std::cref(estimate));
    }
  }
  return estimates;
}

spaces::Heuristic on_states(const AnyHeuristic& heuristic) {
  if (const auto* held = heuristic.as<StateHeuristic>()) return held->heuristic;
  if (heuristic.as<ZeroHeuristic>() == nullptr)
    throw InputError("a heuristic for a state space must come from spaces::describe_heuristic");
  return [](const spaces::State& /*goal*/) { return [](const spaces::State&) { return Cost{0}; }; };
}

}  // namespace pathlab::detail
