#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/external/time_limit.hpp>
#include <pathlab/experiments/plugin/query_clock.hpp>
#include <pathlab/experiments/runner/measurer.hpp>
#include <pathlab/experiments/runner/memory.hpp>
#include <pathlab/experiments/store/paths_csv.hpp>
#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {
namespace {

// A query that hit a limit in any pass has no answer and no time, whatever the other passes gave.
// Only an anytime search keeps the best path that it had.
void stop_at(std::string limit, RunRow& row) {
  row.status = Status::limit;
  row.limit = std::move(limit);
  row.samples_ns.clear();
  row.heuristic_ns.reset();
  row.space_ns.reset();
  row.clock.clear();
  row.necessary.reset();
  if (!row.solutions.empty()) return;
  row.cost = row.path_edges = std::nullopt;
  if (!row.path.empty()) row.path = encode_path({});
}

}  // namespace

Measurer::Measurer(const Problem& problem, std::shared_ptr<const Prepared> prepared)
    : problem_(problem),
      prepared_(std::move(prepared)),
      configuration_(prepared_->configuration),
      searcher_(prepared_->make(prepared_->heuristic)) {
  const Options& options = configuration_.options;
  if (options.has("max_seconds"))
    max_seconds_ = std::strtod(options.text("max_seconds").c_str(), nullptr);
  const std::size_t most_bytes =
      options.has("max_memory") ? std::strtoull(options.text("max_memory").c_str(), nullptr, 10)
                                : memory_for_query(prepared_->jobs);
  searcher_->limit_memory(most_bytes);
  if (configuration_.wants_lower_bound()) {
    lower_bound_ =
        lower_bound_on(problem.instance(), prepared_->heuristic, configuration_.weight(),
                       configuration_.options.text("lower_bound") != "without-eps", most_bytes);
  }
}

Attempt Measurer::attempt(Query query, Recorder* recorder) {
  const TableAccount::Opened account(*prepared_->tables);
  has_time_limit = max_seconds_ > 0;
  return searcher_->attempt(problem_.search_query(query), recorder);
}

RunRow Measurer::count(Query query, const Optimum& optimum, Recorder& recorder,
                       Listener* listener) try {
  recorder.restart(optimum.cost.value_or(0), listener);
  const Attempt tried = attempt(query, &recorder);
  path_ = tried.answer.path;
  if (tried.testimony != nullptr)
    first_askings_ns_.try_emplace({query.source, query.target}, tried.nanoseconds);
  RunRow row = tried.testimony != nullptr ? row_of_testimony(query, optimum, tried)
                                          : row_of_recorded(query, optimum, tried, recorder);
  if (tried.asked) row.heuristic_calls = tried.asked->calls;
  if (row.cost) row.path_edges = std::ssize(path_) - 1;
  const auto best = optimum.cost ? optimum.cost : claimed_optimum(row);
  if (lower_bound_ && best) row.lower_bound = lower_bound_(problem_.search_query(query), *best);
  if (row.status == Status::limit || (is_late(tried.preparing_ns) && !is_fault(row.status)))
    stop_at(limit_passed(tried), row);
  return row;
} catch (const OutsideFailure& failure) {
  path_ = {};
  return {.status = failure.status, .fault = failure.what(), .limit = failure.limit};
}

RunRow Measurer::row_of_recorded(Query query, const Optimum& optimum, const Attempt& attempt,
                                 Recorder& recorder) {
  const Answer& answer = attempt.answer;
  const bool found = answer.outcome == Outcome::found;
  Verdict verdict =
      problem_.judge(query, answer, found ? problem_.replay(query, answer.path) : Replay{}, optimum,
                     configuration_.algorithm.promise);
  RunRow row{.status = verdict.status, .fault = std::move(verdict.fault)};
  if (found) row.cost = answer.cost;
  add_solutions(query, optimum, recorder, row);
  add_counts(attempt, recorder, row);
  add_own_counters(recorder, row);
  return row;
}

// A search looks at its clock only now and then, and not at all while its heuristic is asked.
bool Measurer::is_late(std::int64_t nanoseconds) const {
  return max_seconds_ > 0 && static_cast<double>(nanoseconds) / 1e9 > max_seconds_;
}

std::string Measurer::limit_passed(const Attempt& attempt) const {
  if (!attempt.limit.empty())
    return configuration_.options.has(attempt.limit) ? attempt.limit : free_memory_limit;
  if (is_late(attempt.nanoseconds)) return "max_seconds";
  return configuration_.options.has("max_expansions") ? "max_expansions" : "other";
}

void Measurer::add_counts(const Attempt& attempt, const Recorder& recorder, RunRow& row) const {
  const Counts counts = recorder.counts();
  // A search that told the recorder nothing has not been measured.
  if (counts == Counts{}) return;
  const RecordSizes sizes = searcher_->record_sizes();
  row.expanded = counts.expanded;
  row.generated = counts.generated;
  if (recorder.saw_nodes()) {
    row.reexpanded = counts.reexpanded;
    row.peak_open = counts.peak_open;
  }
  row.memory_bytes =
      attempt.bytes.value_or(counts.touched * sizes.node + counts.peak_entries * sizes.entry);
  // Only a search that promises the optimum keeps a valid lower bound.
  if (row.status == Status::optimal && configuration_.algorithm.promise.bound == Fraction{})
    row.necessary = counts.necessary;
  if (const auto claimed = claimed_optimum(row)) row.necessary = recorder.necessary_for(*claimed);
}

// Where no optimum is known, a search that promises it is measured against its own cost.
std::optional<Cost> Measurer::claimed_optimum(const RunRow& row) const {
  const bool claims =
      row.status == Status::unproven && configuration_.algorithm.promise.bound == Fraction{};
  return claims ? row.cost : std::nullopt;
}

// A declared counter that the search never touched is 0. An undeclared one is probably misspelt,
// which would leave the declared one at 0 unnoticed.
void Measurer::add_own_counters(const Recorder& recorder, RunRow& row) const {
  const AlgorithmDescriptor& descriptor = *configuration_.entry->descriptor;
  for (const std::string& name : descriptor.counters) row.counters[name] = 0;
  for (const auto& [name, value] : recorder.counters()) {
    if (row.counters.erase(name) == 0) {
      throw InputError(
          fmt::format("algorithm '{}' counts '{}', which is not among its descriptor's `counters`",
                      descriptor.name, name));
    }
    if (std::isfinite(value)) row.counters[name] = value;
  }
}

void Measurer::time(Query query, RunRow& row) try {
  const bool stopped = row.status == Status::limit;
  if ((stopped && row.solutions.empty()) || is_fault(row.status)) return;
  const Attempt tried = attempt(query, nullptr);
  if (tried.testimony != nullptr) return time_by_testimony(query, tried, row);
  const Answer& answer = tried.answer;
  if (!time_solutions(tried, row)) {
    row.status = Status::wrong;
    row.fault = "a timed pass gave other solutions than the pass that was verified";
    return;
  }
  if (stopped) return;
  if (answer.outcome == Outcome::limit || is_late(tried.nanoseconds))
    return stop_at(limit_passed(tried), row);
  row.samples_ns.push_back(tried.nanoseconds);
  if (tried.asked) {
    row.heuristic_samples_ns.push_back(tried.asked->nanoseconds);
    row.heuristic_ns = median_ns(row.heuristic_samples_ns);
  }
  if (tried.space_ns) {
    row.space_samples_ns.push_back(*tried.space_ns);
    row.space_ns = median_ns(row.space_samples_ns);
  }
  if (row.cost != (answer.outcome == Outcome::found ? std::optional(answer.cost) : std::nullopt)) {
    row.status = Status::wrong;
    row.fault = "a timed pass gave another cost than the pass that was verified";
  }
} catch (const OutsideFailure& failure) {
  if (failure.status == Status::limit) stop_at(failure.limit, row);
  row.status = failure.status;
  row.fault = fmt::format("in a timed pass, {}", failure.what());
}

void Measurer::announce(const std::vector<Query>& queries) {
  std::vector<Query> asked;
  asked.reserve(queries.size());
  for (const Query query : queries) asked.push_back(problem_.search_query(query));
  searcher_->expect(asked);
  first_askings_ns_.clear();
}

std::int64_t Measurer::restart_ns() const {
  return searcher_->restarts_for_each_pass() ? searcher_->startup_ns() : 0;
}

void Measurer::amend(Query query, RunRow& row) {
  if (row.status == Status::invalid) return;
  std::string fault = searcher_->late_fault(problem_.search_query(query));
  if (!fault.empty())
    row = {.query = row.query, .status = Status::failed, .fault = std::move(fault)};
}

Footprint Measurer::footprint() const {
  const TableCost tables = prepared_->tables->total();
  return {searcher_->workspace_bytes(),
          prepared_->nanoseconds + searcher_->startup_ns() + tables.nanoseconds,
          prepared_->bytes + tables.bytes, prepared_->is_cached || tables.is_cached};
}

}  // namespace pathlab::detail
