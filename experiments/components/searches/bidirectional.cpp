#include <pathlab/algorithms/search/bidirectional_astar.hpp>
#include <pathlab/algorithms/search/parallel_bidirectional.hpp>
#include <pathlab/experiments/components/searches/dispatch.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>

namespace pathlab::detail {
namespace {

AlgorithmPlan plan_bidirectional(const Instance& instance, Options& options, Guarantee guarantee) {
  SearchOptions search = read_search_options(instance, options, guarantee);
  const Direction direction = read_direction(options);
  const Stop stop = options.text("stop") == "proven" ? Stop::proven : Stop::first_meeting;
  AlgorithmPlan plan{.promise = two_sided_promise(guarantee, search, Guarantee::consistent),
                     .sides = {forward, backward}};
  if (stop == Stop::first_meeting && plan.promise.bound) {
    plan.promise.remark =
        "a false claim, kept for teaching; the first meeting need not be the best";
  }
  if (options.integer("threads") == 1) {
    plan.make = [=, &instance](const AnyHeuristic& heuristic) {
      return make_hot<BidirectionalAStar, ZeroHeuristic>(instance, heuristic, search, direction,
                                                         stop);
    };
    return plan;
  }
  require_monotone(options, "threads", guarantee, search);
  if (stop != Stop::proven || direction != Direction::alternate) {
    options.fail("threads",
                 "with two threads both sides run at once, so leave out 'direction' and 'stop'");
  }
  plan.make = [=, &instance](const AnyHeuristic& heuristic) {
    return make_hot<ParallelBidirectional, ZeroHeuristic>(instance, heuristic, search);
  };
  return plan;
}

std::vector<Option> bidirectional_options() {
  return {choice_option("stop",
                        "first-meeting is unsound on purpose, and its longer paths count as wrong",
                        {"proven", "first-meeting"}),
          {"threads", Option::integer, "2 runs the sides at once; counts then vary from run to run",
           "1", 1, 2}};
}

}  // namespace

AlgorithmDescriptor bidirectional_dijkstra_algorithm() {
  return {"bidirectional-dijkstra", "Dijkstra's algorithm from both ends", "optimal",
          search_options({"ties", "queue", "direction"}, bidirectional_options()),
          plan_bidirectional};
}

AlgorithmDescriptor bidirectional_astar_algorithm() {
  return {"bidirectional-astar",
          "A* from both ends with average potentials, in the order of BAE* and DIBBS",
          "optimal if the heuristic is consistent and the weight at most 1",
          search_options({"heuristic", "weight", "ties", "reopen", "queue", "direction"},
                         bidirectional_options()),
          plan_bidirectional};
}

}  // namespace pathlab::detail
