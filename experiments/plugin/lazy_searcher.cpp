#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include <pathlab/experiments/external/failure.hpp>
#include <pathlab/experiments/plugin/lazy_searcher.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

// A faulty search may give numbers that stand for nothing. Its path is checked afterwards, so it
// may be cut short here.
std::vector<NodeId> path_in_problem(LazyNodes& nodes, std::span<const NodeId> path) {
  const auto is_unknown = [&](NodeId node) { return node >= nodes.node_count(); };
  return nodes.problem_path({path.begin(), std::ranges::find_if(path, is_unknown)});
}

// Stands between a recorder and its listener, if it has one, and renumbers the nodes.
class RenumberingListener final : public Listener {
 public:
  RenumberingListener(Recorder& recorder, LazyNodes& nodes, NodeId target)
      : recorder_(recorder), nodes_(nodes), listener_(recorder.listener()), target_(target) {
    if (listener_ != nullptr) recorder_.listen(this);
  }
  RenumberingListener(const RenumberingListener&) = delete;
  ~RenumberingListener() override { recorder_.listen(listener_); }

  void opened(Side side, NodeId node, NodeId parent, Cost g, NodeState before) override {
    if (node == target_ && side == forward && parent != node && own(parent) != no_node)
      own_target_ = nodes_.problem_path(std::array{parent, node}).back();
    listener_->opened(side, own(node), own(parent), g, before);
  }
  void expanded(Side side, NodeId node, Cost g, Bound bound) override {
    listener_->expanded(side, own(node), g, bound);
  }
  void dropped(Side side, NodeId node) override { listener_->dropped(side, own(node)); }
  void met(NodeId node, Cost cost) override { listener_->met(own(node), cost); }
  void solved(const Answer& answer, Fraction bound) override {
    const std::vector<NodeId> path = path_in_problem(nodes_, answer.path);
    listener_->solved({answer.outcome, answer.cost, path}, bound);
  }
  void shown(const kit::Shown& number) override {
    kit::Shown renumbered = number;
    renumbered.node = own(number.node);
    listener_->shown(renumbered);
  }

 private:
  NodeId own(NodeId node) {
    if (node == target_ && own_target_ != no_node) return own_target_;
    return node < nodes_.node_count() ? nodes_.problem_node(node) : no_node;
  }

  Recorder& recorder_;
  LazyNodes& nodes_;
  Listener* listener_;
  NodeId target_;
  NodeId own_target_ = no_node;  // as it was last reached
};

}  // namespace

Answer LazySearcher::search(Query query, LazyNodes& nodes, Recorder* recorder) {
  if (recorder == nullptr) return solve(query, solution_clock_);
  const RenumberingListener listener(*recorder, nodes, query.target);
  return solve(query, *recorder);
}

Attempt LazySearcher::attempt(Query query, Recorder* recorder) {
  const LazyProblem::Traits& traits = problem_.traits();
  Attempt attempt{.answer = {Outcome::limit}};
  solution_clock_.solutions.clear();
  const QueryClock clock;
  solution_clock_.clock = &clock;
  const std::unique_ptr<LazyNodes> nodes = problem_.open(query, recorder == nullptr);
  LazyGraph graph(*nodes, traits.costs, traits.directed);
  // The search refers to the graph, so it must go first, whatever is thrown.
  const auto end_search = [](LazySearcher* self) { self->tear_down(); };
  const std::unique_ptr<LazySearcher, decltype(end_search)> ending(this);

  const Query ends{nodes->search_node(query.source), nodes->search_node(query.target)};
  set_up(graph, *nodes, ends);
  graph.limit_memory(memory_limit_, [&] { return search_bytes(graph, 0); });
  attempt.preparing_ns = clock.nanoseconds();
  try {
    attempt.answer = search(ends, *nodes, recorder);
  } catch (const std::length_error&) {
    attempt.limit = "max_memory";
  } catch (const std::bad_alloc&) {
    attempt.limit = free_memory_limit;
  } catch (const std::overflow_error&) {
    throw OutsideFailure(
        fmt::format("a path costs more than {}, which is the most that fits; a state space's "
                    "'decimals' sets that",
                    format_cost(traits.costs.path_bound, traits.unit)));
  }
  attempt.nanoseconds = clock.nanoseconds();
  attempt.asked = clock.asked();
  attempt.space_ns = nodes->space_ns();
  attempt.solutions = solution_clock_.solutions;
  attempt.bytes = graph.bytes() +
                  search_bytes(graph, recorder != nullptr ? recorder->counts().peak_entries : 0);
  most_bytes_ = std::max(most_bytes_, *attempt.bytes);

  nodes->finish();
  attempt.answer.path = path_ = path_in_problem(*nodes, attempt.answer.path);
  if (recorder != nullptr) {
    for (kit::Solution& solution : recorder->solutions())
      solution.path = path_in_problem(*nodes, solution.path);
  }
  return attempt;
}

}  // namespace pathlab::detail
