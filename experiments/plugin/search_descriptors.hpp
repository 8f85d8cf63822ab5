#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/algorithms/heuristics/any_heuristic.hpp>
#include <pathlab/experiments/plugin/options.hpp>

// A descriptor's `plan` runs for every graph before any search does. It checks the options against
// the graph, records their effective values, and leaves costly work to the function it returns.
namespace pathlab {

class Instance;
class Registry;
class Searcher;

// What a component asks of a problem. A suite that gives it any other is refused before the run.
enum class Need {
  nothing,
  stored_arcs,
  coordinates,
  grid,
  any_angle,
  states,  // those of a spaces::Space
  stored_arcs_or_voxels,
  coordinates_or_voxels,
  backward,  // a search may start at the target
};

// A descriptor's function. Assigning another one clears `built_in_name`, so a changed copy of a
// built-in descriptor counts as the user's own code.
template <class Signature>
struct Planner : std::function<Signature> {
  using std::function<Signature>::function;
  Planner(std::function<Signature> plan) : std::function<Signature>(std::move(plan)) {}

  std::string built_in_name;  // empty unless this is pathlab's own code
};

struct HeuristicPlan {
  Guarantee guarantee = Guarantee::none;
  std::function<AnyHeuristic()> build;  // its time is recorded as preprocessing
  Cost largest = 0;                     // needed only if estimates can pass the path bound
  std::vector<std::string> notes;
  // For typed estimates that are finer than the graph's unit: what rounding took from a
  // node's estimate, in 1e-18 of a unit. The audit adds it back.
  std::function<detail::Wide(NodeId goal, Side, NodeId)> remainder;
  bool is_formula = false;       // `build` has no work to do, so planning may call it
  Cost no_path = infinite_cost;  // estimates from this up stand for infinity
};

struct HeuristicDescriptor {
  std::string name;
  std::string summary;
  std::string guarantee;  // in words, for `pathlab list`
  std::vector<Option> options;
  Planner<HeuristicPlan(const Instance&, Options&, const Registry&)> plan;
  Need needs = Need::stored_arcs;
  // It stops the query's clock for some of its work. Reports then mark the times of every
  // search that uses it, and let them win nothing.
  bool untimed = false;
};

// What the verifier holds a configuration to. A search must always return a real path, at the cost
// it states, if there is one.
struct Promise {
  std::optional<Fraction> bound;  // on cost over the optimum
  std::string remark;             // why there is no bound, or a warning

  static Promise optimal() { return {Fraction{1, 1}}; }
  static Promise nothing(std::string reason) { return {std::nullopt, std::move(reason)}; }
};

namespace kit {

// What an algorithm's preprocessing may use.
struct Resources {
  const AnyHeuristic& heuristic;
  int jobs = 1;                                // how many threads it may start
  std::map<std::string, AnyHeuristic> guides;  // by option, for those in the role of a guide
};

// What preprocessing leaves. `make` owns the index, and all threads' searches read it at once.
struct Preprocessed {
  std::function<std::unique_ptr<Searcher>(const AnyHeuristic&)> make;
  std::size_t bytes = 0;
  // For an index that was read from a cache: the time that building it took then.
  std::optional<std::int64_t> nanoseconds;
  bool was_timed_in_this_run = false;  // otherwise reports mark that time as an old one
};

}  // namespace kit

struct AlgorithmPlan {
  Promise promise;
  // Called once for each thread.
  std::function<std::unique_ptr<Searcher>(const AnyHeuristic&)> make;
  std::vector<Side> sides{forward};  // on which the heuristic is used
  // In place of `make`, for an algorithm with an index. Called once for each graph, and timed.
  std::function<kit::Preprocessed(const kit::Resources&)> preprocess;
  // Whether `make` takes the grid queue with this heuristic, which reports then say.
  std::function<bool(const AnyHeuristic&)> takes_grid_queue;
};

struct AlgorithmDescriptor {
  std::string name;
  std::string summary;
  std::string guarantee;
  // An option named `heuristic` is planned first, and `plan` is told its guarantee.
  std::vector<Option> options;
  Planner<AlgorithmPlan(const Instance&, Options&, Guarantee)> plan;
  // What its search adds to with observer.count(name). Each is the metric `counter.NAME`.
  std::vector<std::string> counters;
  Need needs = Need::stored_arcs;
  bool anytime = false;  // its search is kit::Anytime, so results include solutions.csv
  // These two are for the audit, which explains a path that is too long.
  bool weight_is_bound = false;  // its weight bounds the cost, and multiplies no estimate
  bool is_depth_first = false;   // it has no open list on which a node could be seen to wait
};

namespace detail {

// A built-in function that is registered under another name counts as the user's code, since their
// program decides what that name stands for.
bool is_built_in(const auto& descriptor) {
  return !descriptor.name.empty() && descriptor.plan.built_in_name == descriptor.name;
}

}  // namespace detail

}  // namespace pathlab
