#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <pathlab/algorithms/graph/lazy_graph.hpp>
#include <pathlab/algorithms/heuristics/any_heuristic.hpp>
#include <pathlab/experiments/plugin/options.hpp>

// What a kind of problem offers so that every search which runs anywhere runs on it, as a
// LazyGraph. There are two numberings. The problem's lasts, and is what queries, answers, listeners
// and planned heuristics use. The search's is made anew for each query, and only the search sees
// it.
namespace pathlab::detail {

// The nodes that one search of one query has met.
class LazyNodes : public ArcSource {
 public:
  // Between the two numberings. The first adds the node if it is new.
  virtual NodeId search_node(NodeId problem_node) = 0;
  virtual NodeId problem_node(NodeId search_node) = 0;

  // Called after the search, and outside its time, for any checks that have waited.
  virtual void finish() {}
  // All the path's numbers have been given out. A target that stands for several nodes becomes the
  // one that the path reaches.
  virtual std::vector<NodeId> problem_path(std::span<const NodeId> search_path);
  // A planned heuristic, made to take the search's numbers. It may refer to this object.
  virtual AnyHeuristic tie(const AnyHeuristic& heuristic);
  // The time that has gone to listing moves in the user's own process, if that is where they are.
  virtual std::optional<std::int64_t> space_ns() const { return std::nullopt; }
};

// All threads use one at once.
class LazyProblem {
 public:
  struct Traits {
    std::string noun;  // as in "this is a state space"
    Cost unit = 1;
    // No arc may cost less than `cheapest`, and no estimate should pass `path_bound`.
    CostProfile costs;
    bool directed = false;
    // Why no search can start at the target, as in "needs ..."; empty if one can.
    std::string backward_lack;
    std::string heuristic = "zero";  // what `auto` stands for
  };

  virtual ~LazyProblem() = default;

  virtual const Traits& traits() const = 0;
  // A pass that is not timed may check more.
  virtual std::unique_ptr<LazyNodes> open(Query query, bool is_timed) const = 0;
  // May give a search a max_expansions, so that a hopeless query ends.
  virtual void set_default_limit(Options& /*options*/) const {}
};

}  // namespace pathlab::detail
