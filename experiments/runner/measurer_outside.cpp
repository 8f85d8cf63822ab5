#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/instance/rounding.hpp>
#include <pathlab/experiments/runner/measurer.hpp>
#include <pathlab/experiments/store/reader.hpp>
#include <pathlab/generators/text/decimal.hpp>

// The part of Measurer for solvers in other processes. Their counts and clocks are taken on trust,
// but a path costs what our replay of it costs.
namespace pathlab::detail {
namespace {

// A stated cost is a sum of doubles, perhaps of weights that we have rounded since.
bool is_stated_rightly(double stated, Cost cost, std::size_t arcs, const Problem& problem) {
  const Instance& instance = problem.instance();
  const double rounding = static_cast<double>(RoundingAllowance(instance).per_arc()) /
                          static_cast<double>(fine_unit) * static_cast<double>(arcs);
  const auto ours = static_cast<double>(cost);
  return std::abs(stated * static_cast<double>(instance.unit()) - ours) <=
         1e-9 * ours + rounding + static_cast<double>(problem.tolerance());
}

Replay replay_of(const Attempt& attempt, const Problem& problem, Query query) {
  if (attempt.answer.outcome != Outcome::found) return {};
  const Testimony& given = *attempt.testimony;
  if (!given.fault.empty()) return {.fault = given.fault};
  Replay replay = problem.replay(query, attempt.answer.path);
  if (replay.fault.empty() && given.cost &&
      !is_stated_rightly(*given.cost, replay.cost, attempt.answer.path.size(), problem)) {
    replay.fault = fmt::format("it states cost {}, but its path costs {}", *given.cost,
                               format_cost(replay.cost, problem.unit()));
  }
  return replay;
}

// A solver that adds the user's own weights, before we rounded them, may rightly prefer a path that
// is a little longer for us. Rounding may have added to each arc of its path, and taken from ours.
bool rounding_explains(const Answer& answer, Cost optimum, Fraction bound, Query asked,
                       const Instance& instance) {
  const RoundingAllowance allowance(instance);
  const auto keeps_bound = [&](FineCost longest_optimum) {
    const FineCost least = answer.cost * fine_unit - allowance.per_arc() * std::ssize(answer.path);
    return least / bound.numerator <= longest_optimum / bound.denominator;
  };
  // The first test is cheap, and the second takes a whole search.
  return allowance.per_arc() > 0 &&
         keeps_bound(optimum * fine_unit + allowance.per_arc() * instance.node_count()) &&
         keeps_bound(allowance.longest_distances(asked.target, forward)[asked.source]);
}

std::optional<Cost> cost_of(const Attempt& attempt, const Replay& replay) {
  return attempt.answer.outcome == Outcome::found && replay.fault.empty()
             ? std::optional(replay.cost)
             : std::nullopt;
}

}  // namespace

RunRow Measurer::row_of_testimony(Query query, const Optimum& optimum,
                                  const Attempt& attempt) const {
  const Query asked = problem_.search_query(query);
  const Replay replay = replay_of(attempt, problem_, query);
  const Answer answer{attempt.answer.outcome, replay.cost, attempt.answer.path};
  Verdict verdict =
      problem_.judge(query, answer, replay, optimum, configuration_.algorithm.promise);
  if (cost_of(attempt, replay) && optimum.cost && replay.cost > *optimum.cost) {
    const auto excused = [&](Fraction bound) {
      return rounding_explains(answer, *optimum.cost, bound, asked, problem_.instance());
    };
    if (excused({1, 1})) {
      verdict = {Status::optimal};
    } else if (verdict.status == Status::wrong &&
               excused(*configuration_.algorithm.promise.bound)) {
      verdict = {Status::suboptimal};
    }
  }

  return {.status = verdict.status,
          .fault = std::move(verdict.fault),
          .cost = cost_of(attempt, replay),
          .expanded = attempt.testimony->expanded,
          .generated = attempt.testimony->generated,
          .counters = attempt.testimony->counters};
}

void Measurer::time_by_testimony(Query query, const Attempt& attempt, RunRow& row) const {
  const Replay replay = replay_of(attempt, problem_, query);
  if (!replay.fault.empty() || cost_of(attempt, replay) != row.cost) {
    row.status = Status::wrong;
    row.fault = replay.fault.empty()
                    ? "a timed pass gave another cost than the pass that was verified"
                    : "in a timed pass, " + replay.fault;
    return;
  }
  const std::string clock = attempt.testimony->by_own_clock ? own_clock : round_trip_clock;
  if (!row.clock.empty() && row.clock != clock)
    throw OutsideFailure("it gave 'time_ns' in only some of its answers to this query");
  row.clock = clock;
  row.samples_ns.push_back(attempt.nanoseconds);
}

void Measurer::distrust_remembered(std::span<RunRow> rows) const {
  std::vector<std::pair<RunRow*, std::int64_t>> timed;
  std::vector<std::int64_t> first, later;
  for (RunRow& row : rows) {
    if (row.clock.empty() || row.samples_ns.empty()) continue;
    const Query ends = problem_.queries()[row.query].ends;
    first.push_back(first_askings_ns_.at({ends.source, ends.target}));
    later.push_back(*median_ns(row.samples_ns));
    timed.emplace_back(&row, first.back());
  }
  // Medians pass over a cold start and the machine's hiccups, but only among several queries.
  const std::int64_t noise_ns = timed.size() < 5 ? 20'000'000 : 100'000;
  if (timed.empty() || *median_ns(first) < 10 * *median_ns(later) + noise_ns) return;
  for (const auto& [row, first_ns] : timed) {
    row->samples_ns = {first_ns};
    row->clock += first_asking_only;
  }
}

}  // namespace pathlab::detail
