#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <unordered_map>

#include <pathlab/algorithms/graph/graph.hpp>
#include <pathlab/experiments/external/failure.hpp>
#include <pathlab/experiments/rules/move_source.hpp>

namespace pathlab::detail {

// A state or a cost is too large. That fails a search, but only ends the try to list all states.
struct OutOfRange : OutsideFailure {
  using OutsideFailure::OutsideFailure;
};

struct CheckedMove {
  std::string next;
  Cost cost;
  double typed_cost;
  bool is_goal = false;  // by the test that was asked for
};
using MoveLists = std::vector<std::vector<CheckedMove>>;

// How one call asks.
struct Asking {
  const std::string* test = nullptr;
  bool compares = true;                 // with what the space has said before
  std::int64_t* nanoseconds = nullptr;  // gets the time in the user's process added
};

// A user's moves, with exact costs, held to what the space has said before and to its claim that
// they can be reversed. For all threads. Every fault is an OutsideFailure.
class CheckedMoves {
 public:
  // A path of this cost leaves room for weights of three decimals.
  static constexpr Cost path_bound = Cost{1} << 49;

  // Without `decimals`, the unit goes by the costs of the moves near the starts.
  CheckedMoves(std::unique_ptr<MoveSource> source, std::optional<int> decimals);

  MoveSource& source() const { return *source_; }
  int decimals() const { return decimals_; }
  Cost unit() const { return unit_; }
  // Some of the moves near the starts are not whole in the unit.
  bool rounds() const { return rounds_; }
  const CostProfile& costs() const { return costs_; }
  std::string quoted(const std::string& state) const {
    return quoted_excerpt(source_->shown(state));
  }

  MoveLists moves(Side side, std::span<const std::string> states, const Asking& asking = {}) const;
  std::vector<bool> goals(std::span<const std::string> states, const std::string& test,
                          const Asking& asking = {}) const;

  // Makes sure that the other side lists each of these states' moves too, unless it has done so.
  void check_reversal(Side side, std::span<const std::string> states) const;
  // For a move that only the `known` side lists. It leads from `from` to `to`.
  [[noreturn]] void refute_reversal(Side known, const std::string& from, const std::string& to,
                                    Cost cost) const;

  Cost whole_estimate(double estimate) const;

 private:
  std::vector<double> costs_near_starts();
  Cost whole_cost(double cost, const std::string& state) const;
  std::uint64_t question(const std::string& state, std::string_view about) const;
  // False if the question had another answer before.
  bool remember(std::uint64_t question, std::uint64_t answer) const;
  void note_goal(const std::string& state, const std::string& test, bool is_goal) const;

  std::unique_ptr<MoveSource> source_;
  bool sorts_ = false;  // the space lists moves in a changing order
  bool rounds_ = false;
  int decimals_ = 0;
  Cost unit_ = 1;
  CostProfile costs_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint64_t, std::uint64_t> answers_;  // hashes of both
};

// How many states to ask about at once: enough to make a round trip cheap, and so few that a slow
// space is not taken for one that hangs.
class BatchSize {
 public:
  // Call just before each request.
  std::size_t next(std::size_t left) {
    const Clock::time_point now = Clock::now();
    const bool was_quick = now - last_ < std::chrono::milliseconds(30);
    size_ = was_quick ? std::min<std::size_t>(2 * size_, 512) : size_ / 2;
    last_ = now;
    return size_ = std::min(std::max<std::size_t>(size_, 1), left);
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t size_ = 0;
  Clock::time_point last_ = Clock::now();
};

// Calls ask(states, first) for runs of the states that state_at(0) to state_at(count - 1) give.
void in_batches(std::size_t count, const auto& state_at, const auto& ask) {
  BatchSize batch_size;
  for (std::size_t first = 0; first < count;) {
    std::vector<std::string> states(batch_size.next(count - first));
    for (std::size_t index = 0; index < states.size(); ++index)
      states[index] = state_at(first + index);
    ask(states, first);
    first += states.size();
  }
}

}  // namespace pathlab::detail
