#pragma once

#include <mutex>

#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/problem/problem.hpp>
#include <pathlab/experiments/rules/numbered_states.hpp>
#include <pathlab/experiments/rules/reached.hpp>

// This folder holds the state spaces that are given by their users' rules. From the bottom: a
// MoveSource asks spaces::Rules or a program, CheckedMoves makes its costs exact and catches it at
// faults, Reached writes out what Boost.Graph searches, and met_states.cpp gives a search its
// graph. RuleSpace makes a Problem of them.
namespace pathlab::detail {

struct GraphEntry;

// Its nodes are the states that have passed between a search and the harness, and the goal tests.
// A query's target may be a test, and its path then ends at a state that passes it.
class RuleSpace final : public Problem, public LazyProblem, public NumberedStates {
 public:
  explicit RuleSpace(const GraphEntry& entry);

  const std::vector<SourceQuery>& queries() const override { return queries_; }
  std::string name_of(NodeId node) const override { return name_of_state(state(node)); }
  Cost unit() const override { return moves_.unit(); }
  ProblemFacts facts() const override;
  std::vector<std::string> description() const override;
  std::string content() const override { return content_; }
  bool runs_users_code() const override { return true; }
  std::string key_of(Query query) const override;
  Query search_query(Query query) const override { return query; }
  std::size_t search_nodes() const override { return 0; }
  NodeId own_node(NodeId search_node) const override;
  Replay replay(Query query, std::span<const NodeId> search_path) const override;
  std::unique_ptr<ReferenceSolver> reference_solver() const override;
  std::unique_ptr<ProblemAuditor> auditor(Side side) const override;
  const Instance& instance() const override { return for_plans_; }

  const Traits& traits() const override { return traits_; }
  std::unique_ptr<LazyNodes> open(Query query, bool is_timed) const override;
  void set_default_limit(Options& options) const override;

  const std::string& state(NodeId node) const override;
  NodeId node_of(const std::string& state) const;
  std::string name_of_state(const std::string& state) const;
  const Options& options() const { return options_; }
  const CheckedMoves& moves() const { return moves_; }
  const WholeParts& whole_parts() const { return whole_parts_; }

 private:
  void add_queries(const GraphEntry& entry);

  Options options_;
  Instance for_plans_;
  CheckedMoves moves_;
  std::size_t most_states_;
  WholeParts whole_parts_;
  Traits traits_;
  std::string content_;
  std::vector<SourceQuery> queries_;
  mutable std::mutex mutex_;
  mutable TextTable states_;
};

// Null for any other kind of problem.
inline const RuleSpace* rule_space_of(const Instance& instance) {
  return dynamic_cast<const RuleSpace*>(instance.lazy());
}

ProblemKind rules_kind();

}  // namespace pathlab::detail
