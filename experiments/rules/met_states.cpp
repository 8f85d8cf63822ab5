#include <algorithm>
#include <array>

#include <pathlab/experiments/rules/rule_space.hpp>

namespace pathlab::detail {
namespace {

// The states that one search has met. All states that pass a goal test are one node, the target,
// so a search needs to know nothing of tests, and stops at the first goal that it expands.
class MetStates final : public LazyNodes, public NumberedStates {
 public:
  MetStates(const RuleSpace& space, Query query, bool is_timed)
      : space_(space),
        moves_(space.moves()),
        query_(query),
        goal_(space.state(query.target)),
        is_outside_(moves_.source().rules() == nullptr),
        checks_reversal_(!is_timed && moves_.source().reversal != Reversal::none),
        // Next to a round trip, comparing takes no time.
        asking_{.compares = !is_timed || is_outside_, .nanoseconds = &nanoseconds_} {
    const std::string& start = space.state(query.source);
    space.whole_parts().recall_fault(start);
    if (is_test(goal_)) {
      test_ = name_of_test(goal_);
      asking_.test = &test_;
    }
    const bool starts_at_goal = is_test(goal_) && moves_.goals({&start, 1}, test_, asking_).front();
    source_ = states_.number(start);
    target_ = starts_at_goal ? source_ : states_.number(goal_);
  }

  void add_arcs(Side side, NodeId node, std::vector<LazyArc>& arcs) override {
    listed_.clear();
    if (is_test(states_[node])) return;
    const MoveLists lists = moves_.moves(side, {&states_[node], 1}, asking_);
    for (const CheckedMove& move : lists.front()) {
      arcs.push_back({move.is_goal ? target_ : states_.number(move.next), move.cost});
      if (!move.is_goal) listed_.push_back(arcs.back().to);
    }
    if (!checks_reversal_) return;
    unchecked_[side].resize(states_.size());
    unchecked_[side][node] = true;
  }

  std::size_t node_count() const override { return states_.size(); }
  std::size_t bytes() const override { return states_.bytes(); }

  void keep_only(std::span<const NodeId> nodes) override {
    finish();
    std::vector<bool> is_kept(states_.size());
    for (const NodeId node : nodes) is_kept[node] = true;
    is_kept[source_] = true;
    is_kept[target_] = true;
    states_.keep_only(is_kept);
    listed_.clear();
  }

  // Checking a move takes the moves of its other end. That waits until now, so that it counts
  // toward no time limit.
  void finish() override {
    for (const Side side : {forward, backward}) {
      std::vector<NodeId> nodes;
      for (NodeId node = 0; node < unchecked_[side].size(); ++node) {
        if (unchecked_[side][node]) nodes.push_back(node);
      }
      unchecked_[side].clear();
      in_batches(
          nodes.size(), [&](std::size_t index) { return states_[nodes[index]]; },
          [&](const std::vector<std::string>& batch, std::size_t /*first*/) {
            moves_.check_reversal(side, batch);
          });
    }
  }

  NodeId search_node(NodeId problem_node) override {
    return problem_node == query_.target ? target_ : states_.number(space_.state(problem_node));
  }
  NodeId problem_node(NodeId search_node) override {
    return states_.has(search_node) ? space_.node_of(states_[search_node]) : no_node;
  }

  // The target of a test stands for the goal that the last step reaches most cheaply.
  std::vector<NodeId> problem_path(std::span<const NodeId> search_path) override {
    std::vector<NodeId> path = LazyNodes::problem_path(search_path);
    if (!is_test(goal_) || path.size() < 2 || path.back() != query_.target) return path;
    const NodeId before = search_path[path.size() - 2];
    if (!states_.has(before) || before == target_) return path;
    MoveLists lists = moves_.moves(forward, {&states_[before], 1}, {.test = &test_});
    std::vector<CheckedMove>& moves = lists.front();
    std::erase_if(moves, [](const CheckedMove& move) { return !move.is_goal; });
    if (!moves.empty())
      path.back() = space_.node_of(std::ranges::min_element(moves, {}, &CheckedMove::cost)->next);
    return path;
  }

  // Heuristics for states find this numbering in force.
  AnyHeuristic tie(const AnyHeuristic& heuristic) override { return heuristic; }
  std::optional<std::int64_t> space_ns() const override {
    return is_outside_ ? std::optional(nanoseconds_) : std::nullopt;
  }

  const std::string& state(NodeId node) const override { return states_[node]; }
  const std::string& goal(NodeId node, Side side) const override {
    return side == forward && node == target_ ? goal_ : states_[node];
  }
  std::vector<std::string> siblings(NodeId /*node*/) const override {
    std::vector<std::string> states;
    states.reserve(listed_.size());
    for (const NodeId node : listed_) states.push_back(states_[node]);
    return states;
  }

 private:
  const RuleSpace& space_;
  const CheckedMoves& moves_;
  Query query_;
  const std::string& goal_;
  std::string test_;
  bool is_outside_;
  bool checks_reversal_;
  std::int64_t nanoseconds_ = 0;
  Asking asking_;
  TextTable states_;
  NodeId source_ = no_node;
  NodeId target_ = no_node;
  std::vector<NodeId> listed_;                  // by the last expansion
  std::array<std::vector<bool>, 2> unchecked_;  // by side and node: its moves were listed
  InForce in_force_{*this};
};

}  // namespace

std::unique_ptr<LazyNodes> RuleSpace::open(Query query, bool is_timed) const {
  return std::make_unique<MetStates>(*this, query, is_timed);
}

}  // namespace pathlab::detail
