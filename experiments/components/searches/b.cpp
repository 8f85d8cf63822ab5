#include <pathlab/algorithms/search/algorithm_b.hpp>
#include <pathlab/experiments/components/searches/dispatch.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>

namespace pathlab::detail {

AlgorithmDescriptor b_algorithm() {
  return {"b", "Martelli's B: A* that reopens in order of g, for inconsistent heuristics",
          "optimal if the heuristic is admissible", search_options({"heuristic", "ties", "queue"}),
          [](const Instance& instance, Options& options, Guarantee guarantee) {
            SearchOptions search = read_search_options(instance, options, guarantee);
            search.reopen = true;
            return AlgorithmPlan{one_sided_promise(guarantee, search),
                                 [&instance, search](const AnyHeuristic& heuristic) {
                                   return make_cold<AlgorithmB>(instance, heuristic, search);
                                 }};
          }};
}

}  // namespace pathlab::detail
