#include <algorithm>
#include <optional>

#include <pathlab/algorithms/spaces/hanoi.hpp>
#include <pathlab/algorithms/spaces/tiles.hpp>
#include <pathlab/experiments/components/spaces/default_limit.hpp>
#include <pathlab/experiments/suite/commands.hpp>

namespace pathlab::detail {
namespace {

// The most moves of any state next to the goal, which itself often has few.
std::int64_t branching_of(const spaces::Space& space) {
  std::vector<spaces::Move> first;
  space.add_moves(space.goal(), first);
  std::size_t most = 1;
  for (const spaces::Move& move : first) {
    std::vector<spaces::Move> second;
    space.add_moves(move.next, second);
    most = std::max(most, second.size());
  }
  return static_cast<std::int64_t>(most);
}

// 3,333,333 gives 3,000,000.
std::int64_t to_first_digit(std::int64_t number) {
  std::int64_t power = 1;
  while (number / power >= 10) power *= 10;
  return number / power * power;
}

// A `blind` search has no heuristic.
std::optional<std::int64_t> default_expansions(const spaces::Space& space, Remembers remembers,
                                               bool blind) {
  // With a heuristic, every 15-puzzle is within reach. Korf's hardest takes 3 billion expansions.
  const auto* tiles = dynamic_cast<const spaces::Tiles*>(&space);
  const bool within_reach = !blind && tiles != nullptr && !tiles->heavy() && tiles->cells() <= 16;
  // A search's time is proportional to the successors it generates, so the limit is set on those.
  std::int64_t successors = 0;
  if (remembers == Remembers::states) {
    if (within_reach || space.shape().states <= 1e8) return std::nullopt;
    successors = blind ? 20'000'000 : 100'000'000;
  } else if (remembers == Remembers::table) {
    successors = within_reach ? 100'000'000'000 : blind ? 20'000'000 : 100'000'000;
  } else if (blind || dynamic_cast<const spaces::Hanoi*>(&space) != nullptr) {
    // Hanoi has so many paths to each state that IDA* is too slow with any heuristic.
    successors = 10'000'000;
  } else {
    successors = within_reach ? 100'000'000'000 : 300'000'000;
  }
  return to_first_digit(successors / branching_of(space));
}

}  // namespace

// Any limit of the suite's own that can end the search takes the default's place.
void set_default_limit(const spaces::Space& space, Options& options, Remembers remembers) {
  if (options.has("max_expansions") || options.has("max_seconds") ||
      (options.has("max_memory") && remembers == Remembers::states))
    return;
  const bool blind = !options.has("heuristic") || options.text("heuristic") == "zero" ||
                     (options.has("weight") && options.number("weight") == 0);
  // Asking another process is so slow that it gets the small budget too.
  if (const auto limit =
          default_expansions(space, remembers, blind || holds_command(options.values())))
    options.set("max_expansions", std::to_string(*limit));
}

}  // namespace pathlab::detail
