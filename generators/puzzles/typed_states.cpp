#include <algorithm>

#include <fmt/format.h>

#include <pathlab/algorithms/spaces/hanoi.hpp>
#include <pathlab/generators/puzzles/puzzles.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Each peg's number in brackets, and then its disks, which count from 1.
std::vector<std::uint64_t> pegs_of_disks(std::string_view text, std::size_t disks,
                                         const Location& where) {
  constexpr std::uint64_t unplaced = ~std::uint64_t{0};
  const auto refuse = [&] {
    return InputError(where, fmt::format("{} must name each of the disks 1 to {} once, after its "
                                         "peg, as in '(0) 3 1 (1) (2) 2'",
                                         excerpt(text), disks));
  };
  std::vector<std::uint64_t> pegs(disks, unplaced);
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t close = rest.find(')');
    const std::size_t next = std::min(rest.find('(', 1), rest.size());
    if (close > next) throw refuse();
    const auto peg = parse_count(trimmed(rest.substr(1, close - 1)));
    const auto stack = numbers_in(rest.substr(close + 1, next - close - 1));
    if (!peg || !stack) throw refuse();
    for (const std::uint64_t disk : *stack) {
      if (disk < 1 || disk > disks || pegs[disk - 1] != unplaced) throw refuse();
      pegs[disk - 1] = *peg;
    }
    rest.remove_prefix(next);
  }
  if (std::ranges::count(pegs, unplaced) != 0) throw refuse();
  return pegs;
}

}  // namespace

std::optional<std::vector<std::uint64_t>> numbers_in(std::string_view text) {
  std::string spaced(text);
  const auto separates = [](char letter) {
    return std::string_view(",;[]\"").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(spaced, separates, ' ');
  std::vector<std::string_view> words;
  split_words(spaced, words);
  std::vector<std::uint64_t> numbers;
  for (const std::string_view word : words) {
    const std::optional<std::uint64_t> number = parse_count(word);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::string state_fault(const std::vector<std::uint64_t>& numbers, const spaces::Shape& shape) {
  if (numbers.size() != shape.length) {
    return fmt::format("it has {}, and a state of this space has {}",
                       counted(numbers.size(), "number"), shape.length);
  }
  for (const std::uint64_t number : numbers) {
    if (number >= static_cast<std::uint64_t>(shape.values))
      return fmt::format("it has {}, and numbers go from 0 to {}", number, shape.values - 1);
    if (shape.permutation && std::ranges::count(numbers, number) > 1)
      return fmt::format("it has {} more than once", number);
  }
  return "";
}

spaces::State state_of(const std::vector<std::uint64_t>& numbers) {
  spaces::State state(numbers.size());
  std::ranges::copy(numbers, state.begin());
  return state;
}

spaces::State parse_state(std::string_view text, const spaces::Space& space,
                          const Location& where) {
  text = trimmed(text);
  const bool by_peg =
      text.starts_with('(') && dynamic_cast<const spaces::Hanoi*>(&space) != nullptr;
  const auto numbers = by_peg ? pegs_of_disks(text, space.shape().length, where) : numbers_in(text);
  const std::string fault =
      numbers ? state_fault(*numbers, space.shape())
              : fmt::format("write whole numbers with spaces, as in '{}'", space.goal().text());
  if (fault.empty()) return state_of(*numbers);
  throw InputError(where, fmt::format("{} is not a state: {}", excerpt(text), fault));
}

}  // namespace pathlab::detail
