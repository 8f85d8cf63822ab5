#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include <pathlab/experiments/store/records.hpp>
#include <pathlab/experiments/suite/configuration.hpp>
#include <pathlab/experiments/suite/searcher.hpp>
#include <pathlab/experiments/verify/oracle.hpp>

namespace pathlab::detail {

// The nanoseconds that `action` takes.
std::int64_t time_ns(const auto& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

struct BuiltHeuristic {
  AnyHeuristic heuristic;
  std::int64_t preprocessing_ns = 0;
};

// Builds each distinct heuristic of one graph once.
class HeuristicCache {
 public:
  const BuiltHeuristic& get(const Configuration& configuration);

 private:
  std::map<std::string, BuiltHeuristic> built_;
};

// What one thread needs to check answers on one graph.
struct Referee {
  Referee(const Instance& graph, const Oracle& shared)
      : instance(graph), oracle(shared), recorder(graph.node_count()) {}

  const Instance& instance;
  Oracle oracle;
  Recorder recorder;
};

// One configuration's search, on one thread. Queries have the source's node numbers.
class Contender {
 public:
  Contender(const Instance& instance, const Configuration& configuration,
            const BuiltHeuristic& built);

  // Searches with counting on, and judges the answer. This also warms the workspace.
  RunRow count(Query query, std::optional<Cost> optimum, Referee& referee,
               Listener* listener = nullptr);
  // Searches unobserved, and adds the time to a row from count(). The answer must be the same.
  void time(Query query, RunRow& row);

  // The last count()'s path, with the packed graph's numbers, until the next search.
  std::span<const NodeId> path() const { return path_; }
  Searcher& searcher() { return *searcher_; }
  Footprint footprint() const;

 private:
  const Instance& instance_;
  const Configuration& configuration_;
  const BuiltHeuristic& built_;
  std::unique_ptr<Searcher> searcher_;
  std::function<std::int64_t(Query, Cost)> lower_bound_;
  std::span<const NodeId> path_;
};

}  // namespace pathlab::detail
