#include <algorithm>
#include <stdexcept>

#include <pathlab/algorithms/search/depth_first/graph_tree.hpp>
#include <pathlab/algorithms/spaces/deepening/deepening.hpp>
#include <pathlab/experiments/components/searches/dispatch.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/components/spaces/default_limit.hpp>
#include <pathlab/experiments/plugin/lazy_searcher.hpp>
#include <pathlab/experiments/plugin/space_searcher.hpp>

namespace pathlab::detail {
namespace {

// On a puzzle these searches number no states. They count for themselves at next to no cost, so the
// timed and the counted pass are the same code.
class DeepeningSearcher final : public SpaceSearcher {
 public:
  DeepeningSearcher(const SpaceInstance& instance, spaces::Heuristic heuristic,
                    const SearchOptions& options, TreeMethod method)
      : SpaceSearcher(instance),
        heuristic_(std::move(heuristic)),
        options_(options),
        method_(std::move(method)) {
    method_.allow = [this](std::size_t bytes) {
      if (bytes > memory_limit_) throw std::length_error("the table has reached the memory limit");
      bytes_ = bytes;
    };
  }

 private:
  void set_up(const spaces::State& source, const spaces::State& target) override {
    source_ = source;
    target_ = target;
    estimate_ = heuristic_(target);
  }

  Found search(Recorder* recorder) override {
    Deepened result = deepen(instance_.space(), source_, target_, estimate_, method_, options_);
    bytes_ = result.bytes;
    for (const Iteration& iteration : result.iterations) {
      if (recorder != nullptr)
        recorder->iterated(iteration.bound, iteration.expanded, iteration.generated);
    }
    return {result.outcome, result.cost, std::move(result.path)};
  }

  std::size_t tear_down() override {
    estimate_ = nullptr;
    return std::exchange(bytes_, 0);
  }

  spaces::Heuristic heuristic_;
  SearchOptions options_;
  TreeMethod method_;
  spaces::State source_;
  spaces::State target_;
  spaces::Estimate estimate_;
  std::size_t bytes_ = 0;
};

void set_limit(const Instance& instance, Options& options, const TreeMethod& method) {
  if (const SpaceInstance* space = instance.space()) {
    set_default_limit(space->space(), options,
                      method.table_bytes > 0 ? Remembers::table : Remembers::path);
  } else if (!options.has("max_expansions") &&
             (instance.is_stored() || !options.has("max_seconds"))) {
    options.set("max_expansions", "1000000");
  }
}

AlgorithmPlan plan_depth_first(TreeMethod method, const Instance& instance, Options& options,
                               Guarantee guarantee) {
  if (options.has("table")) method.table_bytes = static_cast<std::size_t>(options.bytes("table"));
  set_limit(instance, options, method);
  SearchOptions search = read_search_options(instance, options, guarantee);
  search.reopen = true;
  // No path costs this much, so an admissible estimate that does is infinite. At weight 0 any
  // heuristic counts as admissible.
  if (guarantee != Guarantee::none && search.weight.numerator > 0)
    method.dead_end = std::max<Cost>(instance.costs().path_bound, 1);
  Promise promise = one_sided_promise(guarantee, search);
  const SpaceInstance* space = instance.space();
  if (method.name == TreeMethod::ida_star && space != nullptr && promise.bound &&
      instance.costs().dearest > instance.costs().cheapest) {
    promise.remark =
        "with unequal costs the threshold rises in tiny steps, so IDA* repeats much work";
  }
  return {promise, [=, &instance](const AnyHeuristic& heuristic) -> std::unique_ptr<Searcher> {
            if (instance.is_stored())
              return make_hot<TreeSearch>(instance, heuristic, search, method);
            if (space == nullptr)
              return make_on_lazy<TreeSearch>(instance, heuristic, search, method);
            return std::make_unique<DeepeningSearcher>(*space, on_states(heuristic), search,
                                                       method);
          }};
}

AlgorithmDescriptor describe_depth_first(TreeMethod::Name method, AlgorithmDescriptor descriptor) {
  descriptor.plan = [method](const Instance& instance, Options& options, Guarantee guarantee) {
    return plan_depth_first({method}, instance, options, guarantee);
  };
  descriptor.is_depth_first = true;
  return for_any_problem(std::move(descriptor));
}

}  // namespace

std::vector<AlgorithmDescriptor> depth_first_algorithms() {
  const Option limit{"max_expansions", Option::integer,
                     "a query that needs more gets status limit; with many paths to a node, this "
                     "search can take exponential time, so the default is 1000000, but on a "
                     "built-in puzzle depends on the puzzle",
                     "", 1};
  const Option table{"table", Option::size,
                     "the most memory for a transposition table, which keeps IDA* from expanding "
                     "a node once for each path to it",
                     "", 1000};
  const std::string optimal = "optimal, if the heuristic is admissible";
  return {
      describe_depth_first(TreeMethod::ida_star,
                           {"ida-star", "iterative-deepening A*: remembers only the current path",
                            "at most max(1, weight) x optimal, if the heuristic is admissible",
                            search_options({"heuristic", "weight"}, {table, limit})}),
      describe_depth_first(
          TreeMethod::bts,
          {"bts",
           "budgeted tree search: IDA* that raises its threshold enough to double its "
           "work, however uneven the costs",
           optimal, search_options({"heuristic"}, {limit})}),
      describe_depth_first(TreeMethod::rbfs,
                           {"rbfs",
                            "recursive best-first search: remembers only the current path and the "
                            "siblings along it",
                            optimal, search_options({"heuristic"}, {limit})})};
}

}  // namespace pathlab::detail
