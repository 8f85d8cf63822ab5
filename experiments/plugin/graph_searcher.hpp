#pragma once

#include <utility>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/experiments/plugin/query_clock.hpp>
#include <pathlab/experiments/plugin/searcher.hpp>

namespace pathlab {
namespace detail {

// The observer of an anytime search's timed passes. It reads the clock once for each solution.
struct SolutionClock : Unobserved {
  void solved(const Answer& answer, Fraction bound) {
    solutions.push_back({answer.cost, bound, clock->nanoseconds()});
  }

  const QueryClock* clock = nullptr;
  std::vector<TimedSolution> solutions;
};

// A timed pass, which only an anytime search spends any time on observing.
template <class Search>
Answer solve_timed(Search& search, Query query, SolutionClock& clock) {
  if constexpr (kit::Anytime<Search>) {
    return search.solve(query, clock);
  } else {
    return search.solve(query, Unobserved{});
  }
}

// A search that does not report its bytes has those of its frontiers. Labels and open lists that it
// keeps elsewhere are counted by the model for stored graphs.
template <class Search>
std::size_t bytes_on_growing_graph(const Search& search, const auto& graph,
                                   std::size_t peak_entries) {
  if constexpr (kit::ReportsWorkspace<Search>) {
    return search.workspace_bytes();
  } else {
    RecordSizes sizes;
    if constexpr (kit::ReportsRecordSizes<Search>) sizes = Search::record_sizes();
    const auto& [bytes, use_their_queues] = graph.frontiers();
    return (bytes > 0 ? bytes : graph.node_count() * sizes.node) +
           (use_their_queues ? 0 : peak_entries * sizes.entry);
  }
}

// A search in this process, on a graph that lasts from query to query.
class GraphSearcher : public Searcher {
 public:
  Attempt attempt(Query query, Recorder* recorder) override;

 private:
  virtual void prepare(Query query) = 0;
  virtual Answer solve(Query query, SolutionClock& clock) = 0;
  virtual Answer solve(Query query, Recorder& recorder) = 0;

  SolutionClock solution_clock_;
};

template <class Search>
class SearcherFor final : public GraphSearcher {
 public:
  explicit SearcherFor(auto&&... arguments)
      : search_(std::forward<decltype(arguments)>(arguments)...) {}

  std::optional<std::size_t> workspace_bytes() const override {
    if constexpr (kit::ReportsWorkspace<Search>) return search_.workspace_bytes();
    return std::nullopt;
  }
  RecordSizes record_sizes() const override {
    if constexpr (kit::ReportsRecordSizes<Search>) return Search::record_sizes();
    return {};
  }

 private:
  void prepare(Query query) override {
    if constexpr (kit::PreparesForQuery<Search>) search_.prepare(query);
  }
  // Every timed pass is inlined whole, so that no search is slower for want of it.
  [[gnu::flatten]] Answer solve(Query query, SolutionClock& clock) override {
    return solve_timed(search_, query, clock);
  }
  Answer solve(Query query, Recorder& recorder) override {
    if constexpr (RunsSidesAtOnce<Search>) recorder.separate_sides();
    return search_.solve(query, recorder);
  }

  Search search_;
};

}  // namespace detail

// Builds a Search from the arguments. It needs solve(query, observer), and may have prepare(query),
// workspace_bytes() and record_sizes().
template <class Search>
std::unique_ptr<Searcher> make_searcher(auto&&... arguments) {
  return std::unique_ptr<Searcher>(
      new detail::SearcherFor<Search>(std::forward<decltype(arguments)>(arguments)...));
}

}  // namespace pathlab
