#include <fmt/format.h>

#include <pathlab/experiments/components/searches/search_options.hpp>

namespace pathlab::detail {

Option choice_option(std::string name, std::string summary, std::vector<std::string> choices) {
  std::string fallback = choices.front();
  return {.name = std::move(name),
          .type = Option::choice,
          .summary = std::move(summary),
          .fallback = std::move(fallback),
          .choices = std::move(choices)};
}

Promise two_sided_promise(Guarantee guarantee, const SearchOptions& search, Guarantee needed) {
  if (above_one(search.weight))
    return Promise::nothing("a bidirectional search has no bound above weight 1");
  if (needed == Guarantee::consistent && guarantee != needed) {
    return Promise::nothing("this algorithm needs a heuristic that is declared consistent");
  }
  return one_sided_promise(guarantee, search);
}

void require_monotone(const Options& options, std::string_view name, Guarantee guarantee,
                      const SearchOptions& search) {
  if (guarantee == Guarantee::consistent && !above_one(search.weight)) return;
  options.fail(name, fmt::format("'{}: {}' needs a consistent heuristic and a weight of at most 1",
                                 name, options.text(name)));
}

}  // namespace pathlab::detail
