#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include <pathlab/algorithms/spaces/tiles.hpp>
#include <pathlab/experiments/problem/space_audit.hpp>
#include <pathlab/experiments/problem/state_space.hpp>
#include <pathlab/experiments/suite/digest.hpp>

namespace pathlab::detail {
namespace {

// Searches from the target, since that is what queries share.
class SmallSpaceSolver final : public ReferenceSolver {
 public:
  explicit SmallSpaceSolver(const StateSpace& space) : space_(space) {
    for (const SourceQuery& query : space.queries()) ++queries_to_[query.ends.target];
  }

  std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) override {
    std::vector<Optimum> optima;
    optima.reserve(targets.size());
    for (const NodeId target : targets) {
      // Boost is not asked about a source outside the target's region.
      const std::optional<Cost> cost = distance(source, target);
      const bool asked = region_->find(space_.row(source)) != no_node;
      optima.push_back({asked ? Reference::boost : Reference::proof, cost});
    }
    return optima;
  }

 private:
  std::optional<Cost> distance(NodeId source, NodeId target) {
    if (const Region* region = &space_.region_around(target); region != region_) {
      region_ = region;
      oracle_.emplace(region->oracle());
    }
    const NodeId from = region_->find(space_.row(target));
    const NodeId to = region_->find(space_.row(source));
    if (to == no_node) return std::nullopt;
    if (queries_to_[target] <= 2) return oracle_->solve({from, to});
    if (std::exchange(last_target_, target) != target) distances_ = oracle_->distances_from(from);
    return distances_[to];
  }

  const StateSpace& space_;
  std::map<NodeId, std::size_t> queries_to_;
  const Region* region_ = nullptr;
  std::optional<Oracle> oracle_;
  NodeId last_target_ = no_node;
  std::vector<Cost> distances_;
};

class ListedSolver final : public ReferenceSolver {
 public:
  // If a query is listed twice with different costs, the lower is kept, since only that can be the
  // optimum.
  explicit ListedSolver(const StateSpace& space) : space_(space) {
    for (const SourceQuery& query : space.queries()) {
      if (!query.listed_cost) continue;
      const auto cost = static_cast<Cost>(*query.listed_cost);
      Cost& least = costs_.try_emplace({query.ends.source, query.ends.target}, cost).first->second;
      least = std::min(least, cost);
    }
  }

  std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) override {
    std::vector<Optimum> optima;
    for (const NodeId target : targets) {
      const auto found = costs_.find({source, target});
      if (found != costs_.end()) {
        optima.push_back({Reference::listed, found->second});
      } else {
        const bool may_reach = space_.has_path({source, target}).value_or(true);
        optima.push_back({may_reach ? Reference::none : Reference::proof});
      }
    }
    return optima;
  }

 private:
  const StateSpace& space_;
  std::map<std::pair<NodeId, NodeId>, Cost> costs_;
};

// A user's space may run any of their program's code.
std::string identity_of_own_space(const GraphEntry& entry) {
  static const std::string program = file_digest("/proc/self/exe");
  Value options = entry.options.values();
  options.erase("queries");
  std::map<std::string, std::string> inputs;
  return program + content_digest(options, inputs);
}

}  // namespace

StateSpace::StateSpace(const GraphEntry& entry)
    : instance_(entry),
      rules_(plain_rules(instance_.space())),
      regions_(rules_),
      identity_(rules_.name.empty() ? identity_of_own_space(entry) : rules_.name) {}

// A user's space is not taken at its word. Listing what the sources reach too checks all moves that
// could lead from them to a target.
bool StateSpace::turns_out_small() const {
  if (!runs_users_code()) return instance_.space().shape().states <= most_states_for_boost;
  return std::ranges::all_of(queries(), [&](const SourceQuery& query) {
    return regions_.around(row(query.ends.target)) != nullptr &&
           regions_.around(row(query.ends.source)) != nullptr;
  });
}

std::string StateSpace::size_text() const {
  const double states = instance_.space().shape().states;
  if (std::isinf(states)) return "a state space of unknown size";
  return "a state space of " + (states < 1e12 ? counted(static_cast<std::size_t>(states), "state")
                                              : fmt::format("{:.3g} states", states));
}

ProblemFacts StateSpace::facts() const {
  ProblemFacts facts{.notes = instance_.notes()};
  if (const auto* tiles = dynamic_cast<const spaces::Tiles*>(&instance_.space());
      tiles != nullptr && instance_.descriptor().name == "tiles")
    facts.effective["height"] = std::to_string(tiles->height());
  const auto unknown =
      static_cast<std::size_t>(std::ranges::count_if(queries(), [&](const SourceQuery& query) {
        return !query.listed_cost && has_path(query.ends).value_or(true);
      }));
  const bool any_listed = std::ranges::any_of(
      queries(), [](const SourceQuery& query) { return query.listed_cost.has_value(); });
  facts.notes.push_back(fmt::format(
      "{}, {}", size_text(),
      is_small()     ? "which Boost.Graph searches"
      : unknown != 0 ? fmt::format("too large for Boost.Graph; no optimum is known for {}",
                                   counted(unknown, "query", "queries"))
      : any_listed   ? "too large for Boost.Graph; the optima are the listed ones"
                     : "too large for Boost.Graph"));
  if (rules_.name.empty())
    facts.notes.emplace_back("paths and optima are checked by this space's own moves");
  return facts;
}

std::vector<std::string> StateSpace::description() const {
  return {fmt::format("{}; {} queries", size_text(), queries().size())};
}

std::string StateSpace::content() const { return digest(identity_); }

std::string StateSpace::key_of(Query query) const {
  return fmt::format("{} > {}", name_of(query.source), name_of(query.target));
}

NodeId StateSpace::own_node(NodeId search_node) const {
  return instance_.state_of(search_node).size() == 0 ? no_node : search_node;
}

Replay StateSpace::replay(Query query, std::span<const NodeId> search_path) const {
  if (search_path.empty() || search_path.front() != query.source ||
      search_path.back() != query.target)
    return {.fault = "its path does not lead from the source to the target"};
  Replay replay;
  for (std::size_t step = 1; step < search_path.size(); ++step) {
    const Row next = row(search_path[step]);
    Cost cheapest = infinite_cost;
    for (const PlainRules::Step& move : rules_.steps(row(search_path[step - 1]))) {
      if (move.next == next) cheapest = std::min(cheapest, move.cost);
    }
    if (cheapest == infinite_cost) return {.fault = "its path takes a step that is not a move"};
    replay.cost += cheapest;
  }
  return replay;
}

std::unique_ptr<ReferenceSolver> StateSpace::reference_solver() const {
  if (is_small()) return std::make_unique<SmallSpaceSolver>(*this);
  return std::make_unique<ListedSolver>(*this);
}

std::optional<bool> StateSpace::has_path(Query query) const {
  if (!rules_.connected) return std::nullopt;
  return rules_.connected(row(query.source), row(query.target));
}

std::vector<std::string> StateSpace::moves_of(std::span<const NodeId> path) const {
  std::vector<std::string> moves;
  for (std::size_t step = 1; step < path.size(); ++step)
    moves.push_back(instance_.space().move_name(instance_.state_of(path[step - 1]),
                                                instance_.state_of(path[step])));
  return moves;
}

Verdict StateSpace::judge(Query query, const Answer& answer, const Replay& replay,
                          const Optimum& optimum, const Promise& promise) const {
  const Verdict verdict = Problem::judge(query, answer, replay, optimum, promise);
  const bool denies = verdict.status == Status::unproven && answer.outcome != Outcome::found;
  return denies && has_path(query).value_or(false)
             ? Verdict{Status::wrong, "it found no path, but one exists"}
             : verdict;
}

std::unique_ptr<ProblemAuditor> StateSpace::auditor(Side side) const {
  return std::make_unique<SpaceAuditor>(*this, side);
}

}  // namespace pathlab::detail
