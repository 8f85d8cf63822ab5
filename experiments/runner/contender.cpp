#include <pathlab/algorithms/search/must_expand.hpp>
#include <pathlab/experiments/runner/contender.hpp>
#include <pathlab/experiments/verify/verdict.hpp>

namespace pathlab::detail {

const BuiltHeuristic& HeuristicCache::get(const Configuration& configuration) {
  const std::string key = configuration.heuristic_key();
  if (!built_.contains(key)) {
    BuiltHeuristic built;
    built.preprocessing_ns = time_ns([&] { built.heuristic = configuration.heuristic.build(); });
    built_.emplace(key, std::move(built));
  }
  return built_.at(key);
}

Contender::Contender(const Instance& instance, const Configuration& configuration,
                     const BuiltHeuristic& built)
    : instance_(instance),
      configuration_(configuration),
      built_(built),
      searcher_(configuration.algorithm.make(built.heuristic)) {
  if (!configuration.wants_lower_bound()) return;
  instance.visit([&]<class G>(const G& graph) {
    lower_bound_ = MustExpandBound<G, AnyHeuristic>(graph, built.heuristic, configuration.weight());
  });
}

RunRow Contender::count(Query query, std::optional<Cost> optimum, Referee& referee,
                        Listener* listener) {
  const Query packed = instance_.packed_query(query);
  const Promise& promise = configuration_.algorithm.promise;
  searcher_->prepare(packed);
  referee.recorder.restart(optimum.value_or(0), listener);
  const Answer answer = searcher_->solve(packed, referee.recorder);
  path_ = answer.path;
  Verdict verdict = judge(instance_, referee.oracle, query, optimum, answer, promise);

  RunRow row{.status = verdict.status, .fault = std::move(verdict.fault)};
  if (answer.outcome == Outcome::found) {
    row.cost = answer.cost;
    row.path_edges = std::ssize(answer.path) - 1;
  }
  // A search that told the recorder nothing has not been measured.
  if (const Counts counts = referee.recorder.counts(); counts != Counts{}) {
    const RecordSizes sizes = searcher_->record_sizes();
    row.expanded = counts.expanded;
    row.reexpanded = counts.reexpanded;
    row.generated = counts.generated;
    row.peak_open = counts.peak_open;
    row.memory_bytes = counts.touched * static_cast<std::int64_t>(sizes.node) +
                       counts.peak_entries * static_cast<std::int64_t>(sizes.entry);
    // Only a search that promises the optimum keeps a valid lower bound.
    if (row.status == Status::optimal && promise.bound == Fraction{})
      row.necessary = counts.necessary;
  }
  if (lower_bound_ && optimum) row.lower_bound = lower_bound_(packed, *optimum);
  return row;
}

void Contender::time(Query query, RunRow& row) {
  if (row.status == Status::limit || row.status == Status::wrong) return;
  const Query packed = instance_.packed_query(query);
  searcher_->prepare(packed);
  Answer answer;
  const std::int64_t elapsed = time_ns([&] { answer = searcher_->solve(packed); });
  // A pass that a time limit cut short says nothing about the query's time.
  if (answer.outcome == Outcome::limit) return;
  row.samples_ns.push_back(elapsed);
  if (row.cost != (answer.outcome == Outcome::found ? std::optional(answer.cost) : std::nullopt)) {
    row.status = Status::wrong;
    row.fault = "a timed pass gave another cost than the pass that was verified";
  }
}

Footprint Contender::footprint() const {
  return {searcher_->workspace_bytes(), built_.preprocessing_ns,
          static_cast<std::int64_t>(built_.heuristic.table_bytes())};
}

}  // namespace pathlab::detail
