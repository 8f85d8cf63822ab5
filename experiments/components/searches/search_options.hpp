#pragma once

#include <initializer_list>
#include <string_view>

#include <pathlab/algorithms/search/search.hpp>
#include <pathlab/experiments/components/searches.hpp>

// The options that several algorithms share, and what follows from them.
namespace pathlab::detail {

// The shared options with these names, then `own`, then the limits.
std::vector<Option> search_options(std::initializer_list<std::string_view> shared,
                                   const std::vector<Option>& own = {});

Option choice_option(std::string name, std::string summary, std::vector<std::string> choices);

// Reads whichever shared options are there, and records what `reopen` and `queue: auto` became.
// An algorithm whose keys can fall even with a consistent heuristic says so.
SearchOptions read_search_options(const Instance& instance, Options& options, Guarantee guarantee,
                                  bool keys_can_fall = false);

inline Direction read_direction(const Options& options) {
  return options.text("direction") == "alternate" ? Direction::alternate : Direction::smaller_open;
}

inline bool above_one(Fraction weight) { return weight.numerator > weight.denominator; }

// max(1, weight), given a consistent heuristic, or an admissible one with reopening.
Promise one_sided_promise(Guarantee guarantee, const SearchOptions& search);
// Optimal under the same conditions, or only for a consistent heuristic; nothing above weight 1.
Promise two_sided_promise(Guarantee guarantee, const SearchOptions& search, Guarantee needed);

// For variants that would go wrong, and not merely lose their bound, if keys could fall.
void require_monotone(const Options& options, std::string_view name, Guarantee guarantee,
                      const SearchOptions& search);

}  // namespace pathlab::detail
