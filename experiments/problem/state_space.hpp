#pragma once

#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/problem/known_paths.hpp>
#include <pathlab/experiments/problem/problem.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/experiments/verify/region.hpp>

namespace pathlab::detail {

// A graph that is given by its moves. Its nodes are the states that its SpaceInstance has numbered.
class StateSpace final : public Problem {
 public:
  explicit StateSpace(const GraphEntry& entry);

  const std::vector<SourceQuery>& queries() const override { return instance_.queries(); }
  std::string name_of(NodeId node) const override { return instance_.state_of(node).text(); }
  Cost unit() const override { return 1; }
  ProblemFacts facts() const override;
  std::vector<std::string> description() const override;
  std::string content() const override;
  bool runs_users_code() const override { return rules_.name.empty(); }
  std::string key_of(Query query) const override;
  Query search_query(Query query) const override { return query; }
  std::size_t search_nodes() const override { return 0; }
  NodeId own_node(NodeId search_node) const override;
  Replay replay(Query query, std::span<const NodeId> search_path) const override;
  std::unique_ptr<ReferenceSolver> reference_solver() const override;
  Verdict judge(Query query, const Answer& answer, const Replay& replay, const Optimum& optimum,
                const Promise& promise) const override;
  std::unique_ptr<ProblemAuditor> auditor(Side side) const override;
  std::vector<std::string> moves_of(std::span<const NodeId> path) const override;
  const Instance& instance() const override { return for_plans_; }

  // What a theorem says of a query, if one does.
  std::optional<bool> has_path(Query query) const;
  const SpaceInstance& states() const { return instance_; }
  const PlainRules& rules() const { return rules_; }
  Row row(NodeId node) const { return row_of(instance_.state_of(node)); }
  bool is_small() const { return is_small_; }
  // Of a small space: all that a state can reach.
  const Region& region_around(NodeId node) const { return *regions_.around(row(node)); }
  const KnownPaths& known_paths() const { return known_paths_; }

 private:
  std::string size_text() const;
  bool turns_out_small() const;

  SpaceInstance instance_;
  Instance for_plans_{instance_};
  PlainRules rules_;
  WholeRegions regions_;
  KnownPaths known_paths_{*this};
  std::string identity_;
  bool is_small_ = turns_out_small();
};

}  // namespace pathlab::detail
