#pragma once

#include <map>
#include <memory>

#include <pathlab/experiments/external/failure.hpp>
#include <pathlab/experiments/plugin/searcher.hpp>
#include <pathlab/experiments/problem/lower_bound.hpp>
#include <pathlab/experiments/problem/problem.hpp>
#include <pathlab/experiments/runner/preprocessing.hpp>
#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

// Runs one configuration's search on one thread, and makes rows of its answers.
class Measurer {
 public:
  Measurer(const Problem& problem, std::shared_ptr<const Prepared> prepared);

  // Searches with counting on, and judges the answer. This also warms the workspace.
  RunRow count(Query query, const Optimum& optimum, Recorder& recorder,
               Listener* listener = nullptr);
  // Searches unobserved, and adds the time to a row from count(). The answer must be the same.
  void time(Query query, RunRow& row);

  // An outside solver may want to know the coming queries, and may be caught at a fault only after
  // its row was made. These go before the first count() and after the last time() of a block.
  void announce(const std::vector<Query>& queries);
  // What each pass through a block takes, however few queries that has.
  std::int64_t restart_ns() const;
  void amend(Query query, RunRow& row);
  // A solver that remembers its answers does no search in a timed pass. If a block's rows look so,
  // each gets the time of its first asking instead.
  void distrust_remembered(std::span<RunRow> rows) const;
  // The pass that time() would record, with no check of the answer.
  Attempt time_unchecked(Query query) { return attempt(query, nullptr); }

  // The last count()'s path, in the search's numbers, until the next search.
  std::span<const NodeId> path() const { return path_; }
  Footprint footprint() const;
  const Prepared& prepared() const { return *prepared_; }
  const Searcher& searcher() const { return *searcher_; }

 private:
  Attempt attempt(Query query, Recorder* recorder);
  RunRow row_of_recorded(Query query, const Optimum& optimum, const Attempt& attempt,
                         Recorder& recorder);
  RunRow row_of_testimony(Query query, const Optimum& optimum, const Attempt& attempt) const;
  void time_by_testimony(Query query, const Attempt& attempt, RunRow& row) const;
  void add_solutions(Query query, const Optimum& optimum, Recorder& recorder, RunRow& row);
  static bool time_solutions(const Attempt& attempt, RunRow& row);
  bool is_late(std::int64_t nanoseconds) const;
  std::string limit_passed(const Attempt& attempt) const;
  void add_counts(const Attempt& attempt, const Recorder& recorder, RunRow& row) const;
  std::optional<Cost> claimed_optimum(const RunRow& row) const;
  void add_own_counters(const Recorder& recorder, RunRow& row) const;

  const Problem& problem_;
  std::shared_ptr<const Prepared> prepared_;
  const Configuration& configuration_;
  std::unique_ptr<Searcher> searcher_;
  LowerBound lower_bound_;
  double max_seconds_ = 0;  // 0 for none
  std::span<const NodeId> path_;
  std::vector<NodeId> best_path_;  // of an anytime search that was stopped
  // An outside solver's times in this block's counted pass, by source and target.
  std::map<std::pair<NodeId, NodeId>, std::int64_t> first_askings_ns_;
};

}  // namespace pathlab::detail
