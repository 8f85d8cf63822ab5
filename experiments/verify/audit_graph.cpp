#include <algorithm>
#include <map>
#include <set>

#include <pathlab/experiments/verify/audit_graph.hpp>
#include <pathlab/generators/random.hpp>

namespace pathlab::detail {
namespace {

std::vector<HeuristicAudit> heuristics_in_use(const ConfiguredGraph& graph) {
  std::vector<HeuristicAudit> audits;
  std::map<std::pair<std::string, Side>, std::size_t> places;
  for (const Configuration& configuration : graph.configurations) {
    if (!configuration.options.has("heuristic")) continue;
    for (const Side side : configuration.algorithm.sides) {
      const auto [place, fresh] =
          places.try_emplace({configuration.heuristic_key(), side}, audits.size());
      if (fresh) audits.push_back({.side = side});
      audits[place->second].users.push_back(&configuration);
    }
  }
  return audits;
}

std::vector<NodeId> distinct_goals(const Instance& instance, Side side) {
  std::vector<NodeId> goals;
  std::set<NodeId> seen;
  for (const SourceQuery& query : instance.source().queries) {
    const NodeId goal = goal_of(query.ends, side);
    if (instance.is_valid(query.ends) && seen.insert(goal).second) goals.push_back(goal);
  }
  return goals;
}

}  // namespace

std::vector<HeuristicAudit> audit_graph(const ConfiguredGraph& graph, std::size_t most_goals) {
  const Instance& instance = graph.instance();
  std::vector<HeuristicAudit> audits = heuristics_in_use(graph);
  std::map<std::string, AnyHeuristic> built;
  for (const Side side : {forward, backward}) {
    const std::vector<NodeId> goals = distinct_goals(instance, side);
    std::vector<std::pair<HeuristicAudit*, AnyHeuristic*>> subjects;
    for (HeuristicAudit& audit : audits) {
      if (audit.side != side) continue;
      const Configuration& user = *audit.users.front();
      const auto [place, fresh] = built.try_emplace(user.heuristic_key());
      if (fresh) place->second = user.heuristic.build();
      subjects.emplace_back(&audit, &place->second);
      audit.goal_count = goals.size();
    }
    if (subjects.empty()) continue;

    Auditor auditor(instance, side);
    Random(instance.seed()).choose(most_goals, goals.size(), [&](std::size_t index) {
      auditor.aim(goals[index]);
      for (const auto& [audit, heuristic] : subjects) {
        const Audit one = auditor.audit(*heuristic, audit->users.front()->heuristic);
        audit->by_goal.emplace_back(goals[index], one);
        audit->total.add(one);
      }
    });
  }
  return audits;
}

}  // namespace pathlab::detail
