#include <algorithm>

#include <fmt/format.h>

#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/puzzles/puzzles.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

struct InstanceLine {
  std::optional<std::uint64_t> label;  // a number before a colon
  std::vector<std::uint64_t> numbers;
  Location where;
};

// A title or a heading, and not a state with a slip in it.
bool is_mostly_words(std::string_view text) {
  std::vector<std::string_view> words;
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  split_words(spaced, words);
  const auto is_number = [](std::string_view word) { return parse_count(word).has_value(); };
  return 2 * std::ranges::count_if(words, is_number) <= std::ssize(words);
}

// Skips what comes before the first state, if it is words or a line of sizes such as "4 4".
std::vector<InstanceLine> instance_lines(const std::filesystem::path& path,
                                         const spaces::Space& space) {
  std::vector<InstanceLine> lines;
  for (TextFile file(path); file.next();) {
    std::string_view text = trimmed(file.line().substr(0, file.line().find('#')));
    InstanceLine line{.where = file.where()};
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
      line.label = parse_count(trimmed(text.substr(0, colon)));
      if (line.label) text = trimmed(text.substr(colon + 1));
    }
    if (text.starts_with('(')) {
      const spaces::State state = parse_state(text, space, line.where);
      line.numbers.assign(state.begin(), state.end());
    } else if (const auto numbers = numbers_in(text)) {
      line.numbers = *numbers;
    } else if (!lines.empty() || line.label || !is_mostly_words(text)) {
      file.fail(fmt::format("{} is not a line of whole numbers", excerpt(text)));
    }
    const bool sizes =
        lines.empty() && line.numbers.size() <= 2 && line.numbers.size() < space.shape().length;
    if (!line.label && (line.numbers.empty() || sizes)) continue;
    if (lines.size() >= query_limit)
      file.fail(fmt::format("this file has more than {} instances; split it", query_limit));
    lines.push_back(std::move(line));
  }
  return lines;
}

std::vector<std::uint64_t> state_part(const InstanceLine& line, std::size_t first,
                                      std::size_t length) {
  const auto start = line.numbers.begin() + static_cast<std::ptrdiff_t>(first);
  return {start, start + static_cast<std::ptrdiff_t>(length)};
}

// One number too many may be the instance's, or its cost. Only one of these readings should make a
// state of every such line.
bool spare_number_leads(const std::vector<InstanceLine>& lines, const spaces::Shape& shape) {
  std::size_t states_if_leading = 0;
  std::size_t states_if_trailing = 0;
  const InstanceLine* example = nullptr;
  for (const InstanceLine& line : lines) {
    if (line.label || line.numbers.size() != shape.length + 1) continue;
    states_if_leading += state_fault(state_part(line, 1, shape.length), shape).empty() ? 1 : 0;
    states_if_trailing += state_fault(state_part(line, 0, shape.length), shape).empty() ? 1 : 0;
    if (example == nullptr) example = &line;
  }
  if (states_if_leading == states_if_trailing && states_if_leading > 0) {
    throw InputError(example->where,
                     fmt::format("this line has one number more than a state's {}, which could be "
                                 "the first or the last; start each line with its number and a "
                                 "colon, as in '7:'",
                                 shape.length));
  }
  return states_if_leading > states_if_trailing;
}

}  // namespace

std::vector<ListedState> read_instances(const std::filesystem::path& file,
                                        const spaces::Space& space) {
  const spaces::Shape shape = space.shape();
  const std::vector<InstanceLine> lines = instance_lines(file, space);
  if (lines.empty()) {
    throw InputError({file},
                     fmt::format("this file holds no states; each needs a line such as '{}'",
                                 space.goal().text()));
  }
  const bool spare_leads = spare_number_leads(lines, shape);
  std::vector<ListedState> listed;
  for (const InstanceLine& line : lines) {
    const std::size_t count = line.numbers.size();
    if (count < shape.length || count > shape.length + (line.label ? 1 : 2)) {
      throw InputError(line.where,
                       fmt::format("this line has {}, but a state of this space has {}, perhaps "
                                   "after its number and before its optimal cost",
                                   counted(count, "number"), shape.length));
    }
    const bool leads =
        !line.label && (count == shape.length + 2 || (count > shape.length && spare_leads));
    const std::vector<std::uint64_t> numbers = state_part(line, leads ? 1 : 0, shape.length);
    if (const std::string fault = state_fault(numbers, shape); !fault.empty())
      throw InputError(line.where, "this line is not a state: " + fault);
    ListedState& one = listed.emplace_back(ListedState{state_of(numbers)});
    one.number = leads ? line.numbers.front() : line.label.value_or(listed.size());
    one.where = line.where;
    if (count == shape.length + (leads ? 1 : 0)) continue;
    if (line.numbers.back() >= std::uint64_t{1} << 53)
      throw InputError(line.where, "this line's last number is too large to be a cost");
    one.cost = static_cast<Cost>(line.numbers.back());
  }
  return listed;
}

}  // namespace pathlab::detail
