#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/rules/rule_space.hpp>
#include <pathlab/experiments/verify/audit.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Audits all states that the starts of a goal's queries can reach. Where those are too many, it
// takes the nearest to the goal if moves lead away from that, and otherwise the nearest to the
// starts. It numbers them breadth first, and gives the goal the next number if it is none of them.
class RuleAuditor final : public ProblemAuditor, public NumberedStates {
 public:
  RuleAuditor(const RuleSpace& space, Side side) : space_(space), side_(side) {}

  void aim(NodeId goal) override {
    goal_ = goal;
    const std::string& end = space_.state(goal);
    std::vector<std::string> starts;
    for (const SourceQuery& query : space_.queries()) {
      if (goal_of(query.ends, side_) == goal) starts.push_back(space_.state(query.ends.source));
    }
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    part_ = space_.whole_parts().around(starts);
    bool grew_from_goal = side_ == backward;
    if (part_ == nullptr) {
      grew_from_goal = grew_from_goal || space_.traits().backward_lack.empty();
      if (grew_from_goal) starts = {end};
      part_ = std::make_shared<Reached>(space_.moves(), grew_from_goal ? opposite(side_) : forward,
                                        starts, sample_size);
    }
    number_states(starts, grew_from_goal);

    std::vector<NodeId> ends = part_->goals_among(members_, end);
    for (NodeId& node : ends) node = numbers_[node];
    distances_ = distances_from(ends);
    if (!part_->is_whole()) forget_doubtful_distances(grew_from_goal);
    estimates_ = {.goal = is_test(end) || ends.empty() ? size() : ends.front(),
                  .distances = distances_,
                  .arcs = arcs_,
                  .ends = std::move(ends)};
    correlation_ = RankCorrelation(distances_);
    audited_ += size();
    ++goals_;
    known_ += size() - std::ranges::count(distances_, infinite_cost);
    is_sample_ = is_sample_ || !part_->is_whole();
  }

  void estimate(AnyHeuristic& heuristic, const HeuristicPlan& plan) override {
    const InForce in_force(*this);
    heuristic.aim(estimates_.goal, side_);
    estimates_.as_searched.resize(size());
    estimates_.as_typed.resize(size());
    for (NodeId node = 0; node < size(); ++node) {
      estimates_.as_searched[node] = heuristic(node);
      estimates_.as_typed[node] = estimates_.as_searched[node] * fine_unit;
    }
    estimates_.no_path = plan.no_path;
    estimates_.rank_correlation = correlation_.with(estimates_.as_searched);
  }

  const Estimates& estimates() const override { return estimates_; }

  Audit audit(FaultPlaces* /*places*/) const override {
    Audit audit =
        audit_exact(goal_, estimates_, space_.unit(), [&](NodeId node) { return own_node(node); });
    for (NodeId node = 0; part_->is_whole() && node < size(); ++node) {
      if (distances_[node] != infinite_cost) continue;
      ++audit.dead_ends;
      audit.dead_ends_found += estimates_.is_infinite(node) ? 1 : 0;
    }
    return audit;
  }

  NodeId audited_node(NodeId node) const override {
    const NodeId in_part = part_->states().find(space_.state(node));
    return in_part == no_node ? no_node : numbers_[in_part];
  }
  NodeId own_node(NodeId audited) const override { return space_.node_of(state(audited)); }
  std::string name_of(NodeId audited) const override {
    return space_.name_of_state(state(audited));
  }
  std::string coverage() const override {
    const std::string known = grouped(std::to_string(known_));
    const char* const sum = goals_ > 1 ? "; a state counts once for each goal" : "";
    if (!is_sample_)
      return fmt::format("all {} that the starts reach, {} of them with a path{}",
                         counted(audited_, "state"), known, sum);
    return fmt::format(
        "a sample: the arcs among {}, and the {} of them whose true distance is known{}",
        counted(audited_, "state"), known, sum);
  }

  const std::string& state(NodeId node) const override {
    return node < size() ? part_->states()[members_[node]] : space_.state(goal_);
  }
  std::vector<std::string> siblings(NodeId node) const override {
    std::vector<std::string> states;
    std::size_t bytes = 0;
    for (; node < size() && states.size() < 256 && bytes < 1'000'000; ++node)
      bytes += states.emplace_back(state(node)).size();
    return states;
  }

 private:
  static constexpr std::size_t sample_size = 100'000;

  NodeId size() const { return static_cast<NodeId>(members_.size()); }

  void number_states(const std::vector<std::string>& starts, bool grew_from_goal) {
    members_ = part_->nodes_from(starts);
    numbers_.assign(part_->states().size(), no_node);
    for (NodeId node = 0; node < size(); ++node) numbers_[members_[node]] = node;
    arcs_.clear();
    for (NodeId node = 0; node < size(); ++node) {
      for (const Arc& arc : part_->arcs_of(members_[node])) {
        const NodeId next = numbers_[arc.to];
        arcs_.push_back(grew_from_goal ? Arc{node, next, arc.cost} : Arc{next, node, arc.cost});
      }
    }
  }

  // From the nearest of the nodes, by way of one more that leads to each of them for nothing.
  std::vector<Cost> distances_from(const std::vector<NodeId>& nodes) const {
    Network network{.node_count = members_.size() + 1, .arcs = arcs_, .directed = true};
    for (const NodeId node : nodes) network.arcs.push_back({size(), node, 0});
    std::vector<Cost> distances = Oracle(Source{std::move(network)}).distances_from(size());
    distances.pop_back();
    return distances;
  }

  // A path that is shorter than the sample's must pass its edge: a state whose moves are not in it.
  void forget_doubtful_distances(bool grew_from_goal) {
    std::vector<NodeId> edge;
    Cost goal_to_edge = infinite_cost;
    for (NodeId node = 0; node < size(); ++node) {
      if (part_->has_moves_of(members_[node])) continue;
      edge.push_back(node);
      goal_to_edge = std::min(goal_to_edge, distances_[node]);
    }
    const std::vector<Cost> bounds =
        grew_from_goal ? std::vector(members_.size(), goal_to_edge) : distances_from(edge);
    for (NodeId node = 0; node < size(); ++node) {
      if (distances_[node] > bounds[node]) distances_[node] = infinite_cost;
    }
  }

  const RuleSpace& space_;
  Side side_;
  NodeId goal_ = no_node;
  std::shared_ptr<const Reached> part_;
  std::vector<NodeId> members_;  // their numbers in the part
  std::vector<NodeId> numbers_;  // the other way round
  std::vector<Arc> arcs_;
  std::vector<Cost> distances_;
  RankCorrelation correlation_;
  Estimates estimates_;
  std::size_t goals_ = 0;
  std::size_t audited_ = 0;  // these three are over all goals
  std::size_t known_ = 0;
  bool is_sample_ = false;
};

}  // namespace

std::unique_ptr<ProblemAuditor> RuleSpace::auditor(Side side) const {
  return std::make_unique<RuleAuditor>(*this, side);
}

}  // namespace pathlab::detail
