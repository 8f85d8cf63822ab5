#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/verify/verdict.hpp>

// This folder hides what kind of thing is being searched. The runner, `solve`, `bench` and the
// pictures see only a Problem: its queries and names, and its ways to replay a path, learn the
// optimum and judge an answer. A new kind of problem is a subclass, and an entry in kinds.cpp.
namespace pathlab::detail {

struct Audit;
struct Estimates;
struct FaultPlaces;
struct ProblemKind;

// Finds optima for one thread, independently of the searches that are checked.
class ReferenceSolver {
 public:
  virtual ~ReferenceSolver() = default;
  // One for each target.
  virtual std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) = 0;

  Optimum optimum(Query query) { return solve(query.source, {query.target}).front(); }
};

// Tests heuristics toward one goal after another, on one side.
class ProblemAuditor {
 public:
  virtual ~ProblemAuditor() = default;
  virtual void aim(NodeId goal) = 0;
  virtual void estimate(AnyHeuristic& heuristic, const HeuristicPlan& plan) = 0;
  // These two are about the heuristic that was last estimated. Only a stored graph has places.
  virtual const Estimates& estimates() const = 0;
  virtual Audit audit(FaultPlaces* places) const = 0;
  // Between the problem's numbers and those of estimates(); no_node for one that is not audited.
  virtual NodeId audited_node(NodeId node) const { return node; }
  virtual NodeId own_node(NodeId audited) const { return audited; }
  virtual std::string name_of(NodeId audited) const = 0;
  // Which nodes the last goal's audits covered; empty for a kind of problem that is always audited
  // in full.
  virtual std::string coverage() const { return ""; }
};

// What the results say of a problem.
struct ProblemFacts {
  std::uint64_t nodes = 0;
  std::uint64_t arcs = 0;
  std::uint64_t bytes = 0;
  std::map<std::string, std::string> effective;  // as in Source
  std::vector<std::string> notes;
};

// What a problem's coordinates mean. Cells have y running down, and the globe is in degrees.
enum class Coordinates { none, cells, plane, globe, voxels };

// Nodes have the problem's own numbers, except where a search's numbers are named. Const members
// may be called from several threads.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual const std::vector<SourceQuery>& queries() const = 0;
  // False for a query that cannot be asked, such as one from a blocked cell.
  virtual bool is_valid(Query /*query*/) const { return true; }
  virtual std::string name_of(NodeId node) const = 0;
  // A Cost divided by this is in the user's units.
  virtual Cost unit() const = 0;
  virtual ProblemFacts facts() const = 0;
  // Lines for `run --dry-run`, which may take a while to work out.
  virtual std::vector<std::string> description() const = 0;

  // A digest of all that a search can see, except the queries. With a query's key, it says when
  // a stored optimum still holds.
  virtual std::string content() const = 0;
  virtual std::string key_of(Query query) const = 0;
  // Its moves come from code that is not pathlab's, and may read what content() does not cover.
  virtual bool runs_users_code() const { return false; }

  // The query in the numbers that searches use, and how many such numbers there are to start with.
  virtual Query search_query(Query query) const = 0;
  virtual std::size_t search_nodes() const = 0;
  // From a search's node number to the problem's; no_node for one that stands for no node.
  virtual NodeId own_node(NodeId search_node) const = 0;

  // Checks a path that a search gave, against an implementation of the moves that the search does
  // not use.
  virtual Replay replay(Query query, std::span<const NodeId> search_path) const = 0;
  virtual std::unique_ptr<ReferenceSolver> reference_solver() const = 0;
  // `replay` matters only for an answer that has a path.
  virtual Verdict judge(Query /*query*/, const Answer& answer, const Replay& replay,
                        const Optimum& optimum, const Promise& promise) const {
    return judge_exactly(answer, replay, optimum, promise, unit());
  }
  // By how much two costs may differ and still count as equal.
  virtual Cost tolerance() const { return 0; }
  // Empty, or why there is no auditor.
  virtual std::string why_no_audit() const { return ""; }
  virtual std::unique_ptr<ProblemAuditor> auditor(Side side) const = 0;
  // The names of a valid path's moves; empty if moves have none.
  virtual std::vector<std::string> moves_of(std::span<const NodeId> /*path*/) const { return {}; }

  virtual Coordinates coordinates() const { return Coordinates::none; }
  // Only where there are coordinates.
  virtual Point position(NodeId /*node*/) const { return {}; }

  // What the plans of algorithms and heuristics see of it.
  virtual const Instance& instance() const = 0;
};

std::vector<ProblemKind> built_in_kinds();

// A grid or a network. Throws an InputError if costs could overflow.
std::unique_ptr<const Problem> stored_problem(Source source, std::uint64_t seed = 1);

}  // namespace pathlab::detail
