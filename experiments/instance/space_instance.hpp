#pragma once

#include <mutex>
#include <string>
#include <vector>

#include <pathlab/algorithms/graph/graph.hpp>
#include <pathlab/algorithms/spaces/packing.hpp>
#include <pathlab/algorithms/spaces/state_table.hpp>
#include <pathlab/experiments/cache/table_store.hpp>
#include <pathlab/experiments/plugin/space_descriptors.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

struct GraphEntry;

// A state space with its queries. Each search numbers states in its own way, so the few that pass
// between the search and the harness, the ends of queries and the states of paths, are numbered
// here. All threads may use it at once.
class SpaceInstance {
 public:
  explicit SpaceInstance(const GraphEntry& entry);

  const spaces::Descriptor& descriptor() const { return descriptor_; }
  const Options& options() const { return options_; }
  // A user's space comes with a check of its moves, so a cast to its type needs own_space().
  const spaces::Space& space() const { return *space_; }
  const spaces::Space& own_space() const { return *own_space_; }
  const CostProfile& costs() const { return costs_; }
  std::uint64_t seed() const { return seed_; }
  const std::vector<SourceQuery>& queries() const { return queries_; }
  const std::vector<std::string>& notes() const { return notes_; }

  NodeId node_of(const spaces::State& state) const;
  // Has size 0 for a number that was never given out.
  spaces::State state_of(NodeId node) const;

  // Pattern tables toward a goal. Only those of a goal that all queries share are kept on disk.
  TableSource tables_for(const spaces::State& goal) const;

 private:
  const spaces::Descriptor& descriptor_;
  Options options_;
  std::shared_ptr<const spaces::Space> own_space_;
  std::shared_ptr<const spaces::Space> space_;
  CostProfile costs_;
  std::uint64_t seed_;
  Packing packing_;
  mutable std::mutex mutex_;
  mutable StateTable<0> states_;
  mutable TableStore tables_;
  std::vector<std::string> notes_;
  std::vector<SourceQuery> queries_;
  std::vector<spaces::State> shared_goals_;
};

// What a space's `queries` map accepts, and the queries that such a map asks for.
std::vector<Option> space_query_options();
std::vector<SourceQuery> make_space_queries(const SpaceInstance& instance, const Options& options,
                                            std::vector<std::string>& notes);

// What an AnyHeuristic holds on a state space. Each search numbers states in its own way, so it
// takes out the function of states with on_states().
struct StateHeuristic {
  const SpaceInstance* instance;
  spaces::Heuristic heuristic;
  spaces::Estimate estimate;
  std::size_t bytes = 0;

  void aim(NodeId goal, Side /*side*/) { estimate = heuristic(instance->state_of(goal)); }
  Cost operator()(NodeId node) const { return estimate(instance->state_of(node)); }
  std::size_t table_bytes() const { return bytes; }
};

// What an Estimate holds if it is much cheaper for many states at once.
struct BatchEstimate {
  spaces::Estimate one;
  std::function<std::vector<Cost>(std::span<const spaces::State>)> many;

  Cost operator()(const spaces::State& state) const { return one(state); }
};

// The estimates of state_at(0), state_at(1) and so on, in batches where that is cheaper.
std::vector<Cost> estimates_of(const spaces::Estimate& estimate, std::size_t count,
                               const std::function<spaces::State(std::size_t)>& state_at);

// For a heuristic that was planned on a state space.
spaces::Heuristic on_states(const AnyHeuristic& heuristic);

}  // namespace pathlab::detail
