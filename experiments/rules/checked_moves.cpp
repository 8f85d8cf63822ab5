#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/scramble.hpp>
#include <pathlab/experiments/rules/checked_moves.hpp>
#include <pathlab/experiments/rules/exact_unit.hpp>
#include <pathlab/experiments/rules/text_table.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

// As many as keep the dearest cost under ten digits, so that a long path fits. Where costs differ
// hugely, up to three more keep the digits of the middle one.
int decimals_for(const std::vector<double>& sorted_costs) {
  if (sorted_costs.empty()) return 9;
  const auto first_digit = [](double cost) {
    return static_cast<int>(std::floor(std::log10(cost)));
  };
  const int roomy = 9 - first_digit(sorted_costs.back());
  const int fine = 6 - first_digit(sorted_costs[sorted_costs.size() / 2]);
  return std::clamp(std::clamp(fine, roomy, roomy + 3), 0, 15);
}

// The same in any order.
std::uint64_t hash_of(const std::vector<CheckedMove>& moves) {
  std::uint64_t sum = 0;
  for (const CheckedMove& move : moves)
    sum += scramble(std::hash<std::string>()(move.next), static_cast<std::uint64_t>(move.cost));
  return sum;
}

}  // namespace

CheckedMoves::CheckedMoves(std::unique_ptr<MoveSource> source, std::optional<int> decimals)
    : source_(std::move(source)) {
  const std::vector<double> costs = costs_near_starts();
  decimals_ = decimals.value_or(decimals_for(costs));
  for (int place = 0; place < decimals_; ++place) unit_ *= 10;
  const std::optional<Cost> exact = exact_unit(costs, unit_);
  rounds_ = !exact || (decimals && *exact != unit_);
  if (!rounds_) unit_ = *exact;
  // Only the sizes of buckets go by these two, since later moves may cost anything.
  costs_ = {.typical = whole_estimate(costs.empty() ? 1 : costs[costs.size() / 2]),
            .dearest = whole_estimate(costs.empty() ? 1 : costs.back()),
            .path_bound = path_bound};
  source_->rest();
}

// Those above 0, sorted. A fault is left for the queries that meet it.
std::vector<double> CheckedMoves::costs_near_starts() {
  constexpr NodeId asked = 64;
  constexpr NodeId asked_twice = 16;
  TextTable states;
  for (const spaces::Rules::Problem& problem : source_->problems) states.number(problem.start);
  std::vector<double> costs;
  for (NodeId node = 0, faults = 0; node < states.size() && node < asked && faults < 2; ++node) {
    const auto ask = [&] { return source_->moves(forward, {&states[node], 1}, nullptr).moves[0]; };
    try {
      const std::vector<spaces::Rules::Move> moves = ask();
      constexpr auto next = &spaces::Rules::Move::next;
      sorts_ = sorts_ || (node < asked_twice && !std::ranges::equal(moves, ask(), {}, next, next));
      for (const spaces::Rules::Move& move : moves) {
        if (move.cost > 0 && std::isfinite(move.cost)) costs.push_back(move.cost);
        if (move.next.size() <= spaces::Rules::longest_state) states.number(move.next);
      }
    } catch (const OutsideFailure&) {
      ++faults;
    }
  }
  std::ranges::sort(costs);
  return costs;
}

// Costs are rounded up and estimates down, which keeps a heuristic admissible and consistent. But
// 0.1 + 0.2 is a little over 0.3 as a double, and that noise must not count.
Cost CheckedMoves::whole_cost(double cost, const std::string& state) const {
  if (!(cost >= 0))
    throw OutsideFailure(fmt::format("a move of the state {} costs {}", quoted(state), cost));
  const double units = cost * static_cast<double>(unit_);
  if (units < static_cast<double>(path_bound))
    return static_cast<Cost>(std::ceil(units - std::min(units * 1e-13, 1e-3)));
  throw OutOfRange(fmt::format(
      "a move of the state {} costs {}, and paths must cost under {}; give the space 'decimals' "
      "below {}, or divide its costs",
      quoted(state), cost, path_bound / unit_, decimals_));
}

// As Model::whole.
Cost CheckedMoves::whole_estimate(double estimate) const {
  return static_cast<Cost>(
      std::min(estimate * static_cast<double>(unit_) + 0.25, static_cast<double>(path_bound)));
}

std::uint64_t CheckedMoves::question(const std::string& state, std::string_view about) const {
  return scramble(std::hash<std::string>()(state),
                  std::hash<std::string_view>()(about) + source_->generation());
}

bool CheckedMoves::remember(std::uint64_t question, std::uint64_t answer) const {
  constexpr std::size_t most_kept = 2'000'000;
  const std::scoped_lock lock(mutex_);
  if (answers_.size() == most_kept) answers_.clear();
  return answers_.try_emplace(question, answer).first->second == answer;
}

void CheckedMoves::note_goal(const std::string& state, const std::string& test,
                             bool is_goal) const {
  if (remember(question(state, "passes " + test), is_goal ? 1 : 0)) return;
  throw OutsideFailure(fmt::format("the goal test {} gave different answers for the same state, {}",
                                   quoted_excerpt(test), quoted(state)));
}

MoveLists CheckedMoves::moves(Side side, std::span<const std::string> states,
                              const Asking& asking) const {
  if (source_->reversal == Reversal::same_moves) side = forward;
  Listing listing = source_->moves(side, states, asking.test);
  if (asking.test != nullptr && listing.goals.empty()) {
    std::vector<std::string> ends;
    for (const auto& moves : listing.moves)
      std::ranges::transform(moves, std::back_inserter(ends), &spaces::Rules::Move::next);
    if (!ends.empty())
      listing.goals = goals(ends, *asking.test, {nullptr, false, &listing.nanoseconds});
  }
  if (asking.nanoseconds != nullptr) *asking.nanoseconds += listing.nanoseconds;

  MoveLists lists(states.size());
  auto is_goal = listing.goals.begin();
  for (std::size_t index = 0; index < states.size(); ++index) {
    const std::string& state = states[index];
    std::vector<CheckedMove>& list = lists[index];
    list.reserve(listing.moves[index].size());
    for (auto& [next, cost] : listing.moves[index]) {
      const bool passes = asking.test != nullptr && *is_goal++;
      if (cost == HUGE_VAL) continue;  // a usual way to forbid a move
      if (next.size() > spaces::Rules::longest_state) {
        throw OutOfRange(fmt::format("the state {} takes {} bytes, and the limit is {}",
                                     quoted(next), next.size(), spaces::Rules::longest_state));
      }
      if (asking.compares && asking.test != nullptr) note_goal(next, *asking.test, passes);
      list.push_back({std::move(next), whole_cost(cost, state), cost, passes});
    }
    if (sorts_)
      std::ranges::sort(list, {},
                        [](const CheckedMove& one) { return std::tie(one.next, one.cost); });
    if (asking.compares &&
        !remember(question(state, side == forward ? "from" : "to"), hash_of(list))) {
      throw OutsideFailure("the space gave different moves for the same state, " + quoted(state));
    }
  }
  return lists;
}

std::vector<bool> CheckedMoves::goals(std::span<const std::string> states, const std::string& test,
                                      const Asking& asking) const {
  Listing listing = source_->goals(states, test);
  if (asking.nanoseconds != nullptr) *asking.nanoseconds += listing.nanoseconds;
  for (std::size_t index = 0; asking.compares && index < states.size(); ++index)
    note_goal(states[index], test, listing.goals[index]);
  return std::move(listing.goals);
}

void CheckedMoves::check_reversal(Side side, std::span<const std::string> states) const {
  const std::string_view about = side == forward ? "reversed from" : "reversed to";
  std::vector<std::string> unchecked;
  {
    const std::scoped_lock lock(mutex_);
    std::ranges::copy_if(states, std::back_inserter(unchecked), [&](const std::string& state) {
      return !answers_.contains(question(state, about));
    });
  }
  if (unchecked.empty()) return;
  const MoveLists lists = moves(side, unchecked);
  TextTable ends;
  for (const std::vector<CheckedMove>& list : lists) {
    for (const CheckedMove& move : list) ends.number(move.next);
  }
  MoveLists opposites;
  in_batches(
      ends.size(), [&](std::size_t end) { return ends[static_cast<NodeId>(end)]; },
      [&](const std::vector<std::string>& some, std::size_t /*first*/) {
        std::ranges::move(moves(opposite(side), some), std::back_inserter(opposites));
      });
  for (std::size_t index = 0; index < unchecked.size(); ++index) {
    const std::string& state = unchecked[index];
    for (const CheckedMove& move : lists[index]) {
      const auto undoes = [&](const CheckedMove& other) {
        return other.cost == move.cost && other.next == state;
      };
      if (std::ranges::any_of(opposites[ends.find(move.next)], undoes)) continue;
      const bool leaves = side == forward;
      refute_reversal(side, leaves ? state : move.next, leaves ? move.next : state, move.cost);
    }
    remember(question(state, about), 1);
  }
}

void CheckedMoves::refute_reversal(Side known, const std::string& from, const std::string& to,
                                   Cost cost) const {
  const auto move = [&](const std::string& tail, const std::string& head) {
    return fmt::format("move from {} to {} at cost {}", quoted(tail), quoted(head),
                       format_cost(cost, unit_));
  };
  if (source_->reversal == Reversal::same_moves) {
    throw OutsideFailure(fmt::format(
        "the space is declared reversible, but its {} has no opposite move of that cost",
        known == forward ? move(from, to) : move(to, from)));
  }
  throw OutsideFailure(fmt::format(
      known == forward ? fmt::runtime("the space's reverse moves lack its {}")
                       : fmt::runtime("the space's reverse moves have a {}, which its moves lack"),
      move(from, to)));
}

}  // namespace pathlab::detail
