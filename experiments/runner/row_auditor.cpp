#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/plugin/space_searcher.hpp>
#include <pathlab/experiments/runner/row_auditor.hpp>
#include <pathlab/experiments/verify/plain_moves.hpp>

namespace pathlab::detail {
namespace {

SearchHabits habits_of(const Configuration& configuration) {
  // An anytime search goes on until no f is below its best cost, whatever its weight.
  if (configuration.entry->descriptor->anytime) return {.reopens = true, .prunes = true};
  const Options& options = configuration.options;
  const auto says = [&](std::string_view name, std::string_view text) {
    return options.has(name) && options.text(name) == text;
  };
  const bool is_bound =
      !configuration.guides.empty() || configuration.entry->descriptor->weight_is_bound;
  const Fraction weight = is_bound ? Fraction{} : configuration.weight();
  return {.weight = weight,
          .bends_weight = says("priority", "xdp") && weight.value() > 1,
          .reopens = says("reopen", "true")};
}

// Turns a running search's numbers into the problem's, at least for the nodes of the path.
std::function<NodeId(NodeId)> numbering_of(const Searcher& searcher, const Problem& problem,
                                           const std::vector<Waypoint>& path) {
  const auto* on_space = dynamic_cast<const SpaceSearcher*>(&searcher);
  if (on_space == nullptr) return std::bind_front(&Problem::own_node, &problem);
  std::unordered_map<Row, NodeId> nodes;
  for (const Waypoint& waypoint : path)
    nodes[row_of(problem.instance().space()->state_of(waypoint.node))] = waypoint.node;
  return [on_space, nodes](NodeId search_node) {
    const auto found = nodes.find(row_of(on_space->state_of(search_node)));
    return found == nodes.end() ? no_node : found->second;
  };
}

}  // namespace

bool is_too_long(const RunRow& row, const Optimum& optimum) {
  return (row.status == Status::suboptimal || row.status == Status::wrong) && optimum.cost &&
         row.cost > optimum.cost;
}

ProblemAuditor& RowAuditor::aimed(const Prepared& prepared, Query query, Side side) {
  Aim& aim = aims_[side];
  if (!aim.auditor) aim.auditor = problem_.auditor(side);
  if (const NodeId goal = goal_of(query, side); goal != aim.goal) {
    aim.heuristic.clear();
    aim.auditor->aim(goal);
    aim.goal = goal;
  }
  if (std::string key = prepared.configuration.heuristic_key(); key != aim.heuristic) {
    aim.heuristic.clear();  // in case the heuristic fails half way
    AnyHeuristic heuristic = prepared.heuristic;
    aim.auditor->estimate(heuristic, *prepared.heuristic_plan);
    aim.heuristic = std::move(key);
  }
  return *aim.auditor;
}

Measures RowAuditor::measures(const Prepared& prepared, Query query, Fraction weight) {
  const std::vector<Side>& sides = prepared.configuration.algorithm.sides;
  Measures mean = side_measures(prepared, query, weight, sides.front());
  const Measures other = side_measures(prepared, query, weight, sides.back());
  for (const auto field : {&Measures::accuracy, &Measures::inadmissible_share,
                           &Measures::inconsistent_share, &Measures::rank_correlation}) {
    if (const auto& value = other.*field)
      mean.*field = ((mean.*field).value_or(*value) + *value) / 2;
  }
  return mean;
}

Measures RowAuditor::side_measures(const Prepared& prepared, Query query, Fraction weight,
                                   Side side) {
  const Configuration& configuration = prepared.configuration;
  const std::tuple key{configuration.heuristic_key(), goal_of(query, side), side, weight.numerator,
                       weight.denominator};
  if (const auto found = measured_.find(key); found != measured_.end()) return found->second;
  constexpr std::size_t most_kept = 100'000;
  if (measured_.size() == most_kept) measured_.clear();
  const Measures found = measures_of(aimed(prepared, query, side).estimates(), weight);
  return measured_[key] = found;
}

std::vector<double> RowAuditor::accuracies(const Prepared& prepared, Query query,
                                           const Diagnosis& diagnosis) {
  return accuracies_of(aimed(prepared, query, diagnosis.side).estimates(), diagnosis.weight);
}

void RowAuditor::audit(const Answered& answered, RunRow& row) {
  const Prepared& prepared = answered.measurer.prepared();
  const Guarantee declared = prepared.configuration.heuristic.guarantee;
  fill(answered, row, false);
  if (declared == Guarantee::none || is_fault(row.status) || !row.inadmissible_share) return;
  const Measures plain = measures(prepared, answered.query, {});
  const bool needs_consistency = declared == Guarantee::consistent;
  if (plain.inadmissible_share > 0 || (needs_consistency && plain.inconsistent_share > 0)) {
    row.status = Status::failed;
    row.fault = fmt::format("its heuristic is declared {}, and is not; `pathlab audit` shows where",
                            needs_consistency ? "consistent" : "admissible");
  }
}

std::optional<Diagnosis> RowAuditor::fill(const Answered& answered, RunRow& row,
                                          bool always_diagnose) try {
  if (row.status == Status::invalid || row.status == Status::failed) return std::nullopt;
  const Prepared& prepared = answered.measurer.prepared();
  const Measures found =
      measures(prepared, answered.query, habits_of(prepared.configuration).weight);
  row.accuracy = found.accuracy;
  row.inadmissible_share = found.inadmissible_share;
  row.inconsistent_share = found.inconsistent_share;
  row.rank_correlation = found.rank_correlation;
  if (!always_diagnose && !is_too_long(row, answered.optimum)) return std::nullopt;
  Diagnosis diagnosis = diagnose(answered, row);
  if (const std::optional<Culprit>& culprit = diagnosis.culprit) {
    const auto unit = static_cast<double>(problem_.unit());
    row.culprit = problem_.name_of(culprit->node);
    row.culprit_cause = culprit->cause_name();
    row.culprit_estimate = culprit->estimate / unit;
    row.culprit_distance = static_cast<double>(culprit->distance) / unit;
  }
  return diagnosis;
} catch (const OutsideFailure& failure) {
  if (row.status != Status::limit && row.status != Status::wrong) {
    row.status = Status::failed;
    row.fault = fmt::format("in the audit, {}", failure.what());
  }
  return std::nullopt;
}

Diagnosis RowAuditor::diagnose(const Answered& answered, const RunRow& row) {
  const std::vector<Side>& sides = answered.measurer.prepared().configuration.algorithm.sides;
  Diagnosis first = diagnose_side(answered, row, sides.front());
  if (sides.size() == 1 || !is_too_long(row, answered.optimum)) return first;
  // Each side of a two-sided search leaves nodes waiting, so that alone is no explanation.
  const auto has_cause = [](const Diagnosis& one) {
    return one.culprit && one.culprit->cause != Culprit::order;
  };
  if (has_cause(first)) return first;
  if (Diagnosis second = diagnose_side(answered, row, sides.back()); has_cause(second))
    return second;
  first.culprit.reset();
  return first;
}

Diagnosis RowAuditor::diagnose_side(const Answered& answered, const RunRow& row, Side side) {
  const Prepared& prepared = answered.measurer.prepared();
  const SearchHabits habits = habits_of(prepared.configuration);
  const ProblemAuditor& auditor = aimed(prepared, answered.query, side);
  const Estimates& estimates = auditor.estimates();
  const Query query = answered.query;
  const bool is_path = row.cost && problem_.replay(query, answered.path).fault.empty();

  std::vector<NodeId> found;
  if (is_path) {
    for (const NodeId node : answered.path)
      found.push_back(auditor.audited_node(problem_.own_node(node)));
    if (side == backward) std::ranges::reverse(found);
  } else {
    found.push_back(auditor.audited_node(start_of(query, side)));
  }
  Diagnosis diagnosis{side, habits.weight};
  std::vector<Waypoint> path;
  for (const NodeId node : best_path_along(estimates, found)) {
    path.push_back(
        {auditor.own_node(node), estimates.distances[node], estimates.as_searched[node]});
    diagnosis.best_path.push_back(path.back().node);
  }
  if (side == backward) std::ranges::reverse(diagnosis.best_path);
  if (path.empty() || !is_path || !is_too_long(row, answered.optimum)) return diagnosis;
  diagnosis.culprit = prepared.configuration.entry->descriptor->is_depth_first
                          ? first_beyond_threshold(path, habits.weight, *row.cost)
                          : watch(answered, row, side, path, habits);
  if (diagnosis.culprit && habits.weight.numerator > 0 &&
      estimates.is_infinite(auditor.audited_node(diagnosis.culprit->node)))
    diagnosis.culprit->estimate = HUGE_VAL;
  return diagnosis;
}

// The counted pass is not followed, since that would bring it nearer to a time limit.
std::optional<Culprit> RowAuditor::watch(const Answered& answered, const RunRow& row, Side side,
                                         const std::vector<Waypoint>& path,
                                         const SearchHabits& habits) {
  if (!recorder_) recorder_.emplace(problem_.search_nodes());
  PathWatch listener(side, path, numbering_of(answered.measurer.searcher(), problem_, path));
  const RunRow again =
      answered.measurer.count(answered.query, answered.optimum, *recorder_, &listener);
  const bool is_same_search = again.cost == row.cost && again.expanded == row.expanded;
  return is_same_search ? listener.culprit(habits) : std::nullopt;
}

}  // namespace pathlab::detail
