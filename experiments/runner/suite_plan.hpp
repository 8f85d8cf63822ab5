#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

// Loads every graph of a suite and checks every algorithm against it, so that bad input is found
// before any work is done. Graphs stay loaded while they take under an eighth of the memory; only
// those beyond that are loaded a second time.
class SuitePlan {
 public:
  using Inspector = std::function<void(const ConfiguredGraph&, const GraphRecord&)>;

  // `inspect` sees each graph while it is loaded.
  SuitePlan(const Suite& suite, const Registry& registry, const Inspector& inspect = {});

  // Its graphs match the suite's. One that did not fit in memory has no configurations.
  const SuiteRecord& record() const { return record_; }
  // Its moves are a user's code, and the entry does not say what that depends on.
  bool is_unlisted(const GraphRecord& graph) const { return unlisted_.contains(graph.key); }
  // Hands a graph over.
  std::unique_ptr<const ConfiguredGraph> take(std::size_t index);
  // Throws an InputError if a file that `depends` lists has changed since the plan was made.
  void check_depends(const ConfiguredGraph& graph, std::size_t index) const;
  // Runs `action`. If memory runs out, it lets go of the graphs that it kept and tries once more.
  bool if_it_fits(const std::function<void()>& action);

 private:
  GraphRecord describe(const ConfiguredGraph& graph, GraphRecord record);

  const Suite& suite_;
  const Registry& registry_;
  SuiteRecord record_;
  std::map<std::size_t, std::unique_ptr<const ConfiguredGraph>> kept_;
  std::set<std::string> unlisted_;                       // keys of graphs
  std::map<std::string, std::string> first_replicates_;  // the first graph with each replicate key
};

}  // namespace pathlab::detail
