#include <cmath>

#include <fmt/format.h>

#include <pathlab/algorithms/kit/progress.hpp>
#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/explorer/trace.hpp>
#include <pathlab/experiments/runner/stopwatch.hpp>
#include <pathlab/generators/node_names.hpp>

namespace pathlab::detail {
namespace {

class EventLog final : public Listener {
 public:
  EventLog(const Problem& problem, std::size_t limit, Trace& trace, Canvas* canvas)
      : problem_(problem), limit_(limit), trace_(trace), canvas_(canvas) {}

  void opened(Side side, NodeId node, NodeId parent, Cost g, NodeState /*before*/) override {
    if (node == parent) return keep({Event::started, side, node});
    keep({Event::opened, side, node, problem_.own_node(parent), g});
  }
  void expanded(Side side, NodeId node, Cost g, Bound bound) override {
    if (expansions_++ % 1024 == 0) kit::report_progress(searching_task, 0, 1);
    if (canvas_ != nullptr) canvas_->expanded(side, node, g, bound);
    const double least = bound.scale == 0 ? 0 : static_cast<double>(bound.value) / bound.scale;
    keep({Event::expanded, side, node, no_node, g, least});
  }
  void dropped(Side side, NodeId node) override { keep({Event::dropped, side, node}); }
  void met(NodeId node, Cost cost) override { keep({Event::met, forward, node, no_node, cost}); }
  void solved(const Answer& answer, Fraction bound) override {
    solution_nodes_ += answer.path.size();
    if (!has_room()) return;
    std::vector<NodeId> path;
    for (const NodeId node : answer.path) path.push_back(problem_.own_node(node));
    trace_.solutions.push_back({trace_.events.size(), std::move(path), answer.cost, bound.value()});
  }
  void shown(const kit::Shown& number) override {
    if (!has_room()) return;
    const NodeId node = number.node == no_node ? no_node : problem_.own_node(number.node);
    double value = number.is_cost ? number.value / problem_.unit() : number.value;
    // RBFS has found only dead ends below this node.
    const auto no_path = static_cast<double>(trace_.configuration->heuristic.no_path);
    if (number.name == "F" && number.value >= no_path) value = INFINITY;
    trace_.numbers.push_back({trace_.events.size(), number.name, number.side, node, value});
  }

 private:
  bool has_room() {
    return trace_.complete =
               trace_.events.size() + trace_.numbers.size() + solution_nodes_ < limit_;
  }

  void keep(Event event) {
    event.node = problem_.own_node(event.node);
    if (has_room()) trace_.events.push_back(event);
  }

  const Problem& problem_;
  std::size_t limit_;
  std::size_t solution_nodes_ = 0;
  std::size_t expansions_ = 0;
  Trace& trace_;
  Canvas* canvas_;
};

// Where nodes are made as they are met, only those that the search opened. A heuristic that fails
// here has failed the row already.
std::vector<Cost> estimates_of_met_nodes(const Trace& trace, Query query, Side side) try {
  AnyHeuristic heuristic = trace.prepared->heuristic;
  heuristic.aim(goal_of(query, side), side);
  std::vector<Cost> values;
  for (const Event& event : trace.events) {
    if (event.side != side || event.node == no_node) continue;
    values.resize(std::max(values.size(), std::size_t{event.node} + 1));
    values[event.node] = heuristic(event.node);
  }
  return values;
} catch (const OutsideFailure&) {
  return {};
}

}  // namespace

Tracer::Tracer(const Problem& problem, Query query) : problem_(problem), query_(query) {
  for (const NodeId end : {query.source, query.target}) {
    if (problem.is_valid({end, end})) continue;
    throw InputError(fmt::format("cell {} is blocked; a path starts and ends on open cells",
                                 problem.name_of(end)));
  }
  optimum_ = problem.reference_solver()->optimum(query);
}

Trace Tracer::follow(const Configuration& configuration, const TraceWishes& wishes) {
  Trace trace{&configuration};
  std::optional<Canvas> canvas;
  if (wishes.picture) canvas.emplace(problem_);
  EventLog log(problem_, wishes.event_limit, trace, canvas ? &*canvas : nullptr);
  trace.prepared = preprocessor_.prepare(configuration);
  Measurer measurer(problem_, trace.prepared);
  Recorder recorder(problem_.search_nodes());
  Listener* listener = wishes.event_limit > 0 || canvas ? &log : nullptr;
  const auto search = [&] { trace.row = measurer.count(query_, optimum_, recorder, listener); };
  trace.seconds = static_cast<double>(time_ns(search)) / 1e9;

  // A wrong answer may name nodes that do not exist.
  std::vector<NodeId> packed_path;
  for (const NodeId node : measurer.path()) {
    if (problem_.own_node(node) == no_node) break;
    packed_path.push_back(node);
    trace.path.push_back(problem_.own_node(node));
  }
  if (canvas) trace.picture = canvas->finish(0, packed_path);
  if (wishes.event_limit > 0 && configuration.options.has("heuristic")) {
    for (const Side side : configuration.algorithm.sides)
      trace.estimates[side] = instance().is_stored() ? estimates(trace.prepared->heuristic, side)
                                                     : estimates_of_met_nodes(trace, query_, side);
  }
  if (wishes.auditor == nullptr || !configuration.options.has("heuristic")) return trace;
  if (!problem_.why_no_audit().empty()) return trace;
  trace.diagnosis = wishes.auditor->explain({measurer, query_, optimum_, packed_path}, trace.row);
  if (trace.diagnosis && instance().is_stored())
    trace.accuracies = wishes.auditor->accuracies(*trace.prepared, query_, *trace.diagnosis);
  return trace;
}

std::vector<Cost> Tracer::estimates(AnyHeuristic heuristic, Side side) const {
  const NodeId goal = instance().packed_node(goal_of(query_, side));
  heuristic.prepare(goal, side);
  heuristic.aim(goal, side);
  std::vector<Cost> values(node_count(instance().source()));
  for (NodeId node = 0; node < values.size(); ++node) {
    // A path between corners may turn at that of a blocked cell.
    if (instance().corners() != nullptr || instance().is_valid({node, node}))
      values[node] = heuristic(instance().packed_node(node));
  }
  return values;
}

void cross_check(std::vector<Trace>& traces, const Problem& problem) {
  for (Trace& trace : traces) {
    const auto& bound = trace.configuration->algorithm.promise.bound;
    for (const Trace& rival : traces) {
      if (!bound || trace.row.status != Status::unproven || rival.row.status != Status::unproven ||
          !rival.row.cost || !trace.row.cost)
        continue;
      trace.row.fault =
          refutation(*trace.row.cost, bound->value(), *rival.row.cost + problem.tolerance(),
                     rival.configuration->entry->id, problem.unit());
      if (!trace.row.fault.empty()) trace.row.status = Status::wrong;
    }
  }
}

void ask_only(GraphEntry& entry, const Value& source, const Value& target) {
  const Value pair{.kind = Value::list, .items = {source, target}};
  Value queries{.kind = Value::map};
  queries.set("pairs", {.kind = Value::list, .items = {pair}});
  entry.options.set("queries", queries);
  entry.prefers_own_queries = false;
}

}  // namespace pathlab::detail
