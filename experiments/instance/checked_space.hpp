#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <pathlab/algorithms/spaces/packing.hpp>
#include <pathlab/algorithms/spaces/state_table.hpp>

// A spaces::Space claims that each move has an opposite, and searches and optima rely on that. A
// mistake in a user's space should give an InputError, and not a wrong number.
namespace pathlab::detail {

// A built-in puzzle as it is. A user's space is wrapped, so that every move that is met is checked.
std::shared_ptr<const spaces::Space> checked_space(std::shared_ptr<const spaces::Space> space);

// While one exists, this thread's checks wait for check(), so that they count toward no time limit.
// A timed pass meets the moves that the counted one met, and drops them.
class WaitingChecks {
 public:
  explicit WaitingChecks(bool is_timed)
      : is_timed_(is_timed), outer_(std::exchange(current, this)) {}
  WaitingChecks(const WaitingChecks&) = delete;
  ~WaitingChecks() { current = outer_; }

  void add(const spaces::Space& unchecked, const spaces::State& state);
  void check();

  static inline thread_local WaitingChecks* current = nullptr;

 private:
  bool is_timed_;
  WaitingChecks* outer_;
  const spaces::Space* space_ = nullptr;
  std::optional<Packing> packing_;
  std::optional<StateTable<0>> states_;
};

}  // namespace pathlab::detail
