#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <pathlab/experiments/plugin/rules.hpp>
#include <pathlab/experiments/plugin/space_descriptors.hpp>

namespace pathlab::detail {

using Reversal = spaces::Rules::Reversal;

// What a user's space said of some states. None of it has been checked.
struct Listing {
  std::vector<std::vector<spaces::Rules::Move>> moves;  // for each state
  // For each state that was tested. Beside moves, for the ends of all of them in turn, or empty.
  std::vector<bool> goals;
  std::int64_t nanoseconds = 0;  // in the user's process
};

// A user's space, in this process or in another. All threads use it at once. Whatever goes wrong is
// thrown as an OutsideFailure.
class MoveSource {
 public:
  virtual ~MoveSource() = default;

  // The moves from the states, or on the backward side to them. `test` may be null.
  virtual Listing moves(Side side, std::span<const std::string> states,
                        const std::string* test) = 0;
  virtual Listing goals(std::span<const std::string> states, const std::string& test) = 0;

  // A state as the user sees it, and as another program is sent it.
  virtual std::string shown(const std::string& state) const = 0;
  virtual std::string json(const std::string& state) const = 0;

  // Null unless the space is in this process.
  virtual const spaces::Rules* rules() const { return nullptr; }
  // Frees what it holds, until it is next asked.
  virtual void rest() {}
  // Changes whenever the space may have come to spell its states otherwise.
  virtual std::uint64_t generation() const { return 0; }

  // These are set when it is made.
  std::vector<spaces::Rules::Problem> problems;
  Reversal reversal = Reversal::none;
  std::string notation;  // a program's name for the way it writes states; may be empty
};

std::unique_ptr<MoveSource> moves_of_rules(std::shared_ptr<const spaces::Rules> rules);

// `space: external`. Of the instance it only keeps the address.
spaces::Descriptor external_space();
std::unique_ptr<MoveSource> moves_of_program(const Instance& instance, const Options& options);

}  // namespace pathlab::detail
