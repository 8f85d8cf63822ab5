#include <pathlab/algorithms/search/bhpa.hpp>
#include <pathlab/algorithms/search/mm.hpp>
#include <pathlab/algorithms/search/nba.hpp>
#include <pathlab/algorithms/search/nbs.hpp>
#include <pathlab/experiments/components/searches/dispatch.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>

// The bidirectional searches in which each side estimates only the way to its own goal.
namespace pathlab::detail {
namespace {

constexpr const char* admissible_suffices =
    "optimal if the weight is at most 1 and the heuristic is consistent, or admissible with "
    "reopening";

// `read_own` gives the one argument that the search takes beyond the shared options.
template <template <class...> class Search>
auto two_sided_planner(Guarantee needed, auto read_own) {
  return [=](const Instance& instance, Options& options, Guarantee guarantee) {
    const SearchOptions search = read_search_options(instance, options, guarantee);
    return AlgorithmPlan{
        two_sided_promise(guarantee, search, needed),
        [&instance, search, own = read_own(instance, options)](const AnyHeuristic& heuristic) {
          return make_hot<Search>(instance, heuristic, search, own);
        },
        {forward, backward}};
  };
}

Direction direction_in(const Instance& /*instance*/, const Options& options) {
  return read_direction(options);
}

Cost eps_in(const Instance& instance, const Options& options) {
  return options.flag("eps") ? instance.costs().cheapest : 0;
}

bool eps_flag_in(const Instance& /*instance*/, const Options& options) {
  return options.flag("eps");
}

std::vector<Option> options_with_eps(std::string summary) {
  return search_options({"heuristic", "weight", "ties", "reopen", "queue"},
                        {{"eps", Option::flag, std::move(summary), "true"}});
}

}  // namespace

AlgorithmDescriptor bhpa_algorithm() {
  return {"bhpa", "Pohl's symmetric search: A* from each end", admissible_suffices,
          search_options({"heuristic", "weight", "ties", "reopen", "queue", "direction"}),
          two_sided_planner<Bhpa>(Guarantee::admissible, direction_in)};
}

AlgorithmDescriptor nba_algorithm() {
  return {"nba", "NBA* of Pijls and Post: rejects nodes by the other side's least f",
          "optimal if the heuristic is consistent and the weight at most 1",
          search_options({"heuristic", "weight", "ties", "queue", "direction"}),
          two_sided_planner<Nba>(Guarantee::consistent, direction_in)};
}

AlgorithmDescriptor mm_algorithm() {
  return {"mm", "meets in the middle: MMe with eps, MM without, MM0 without and with weight 0",
          admissible_suffices,
          options_with_eps(
              "add the cost of the cheapest arc to 2g in keys; the stop rule always uses it"),
          two_sided_planner<Mm>(Guarantee::admissible, eps_flag_in)};
}

AlgorithmDescriptor nbs_algorithm() {
  return {
      "nbs",
      "near-optimal bidirectional search: at most twice the lower bound in necessary expansions",
      admissible_suffices, options_with_eps("use the cost of the cheapest arc in bounds"),
      two_sided_planner<Nbs>(Guarantee::admissible, eps_in)};
}

}  // namespace pathlab::detail
