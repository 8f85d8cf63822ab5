#pragma once

#include <optional>
#include <vector>

#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/plugin/graph_searcher.hpp>

namespace pathlab::detail {

// A search on a LazyProblem. It is set up anew for each query, and frees everything afterwards.
// Its answers, and what it tells a listener, have the problem's numbers.
class LazySearcher : public Searcher {
 public:
  explicit LazySearcher(const LazyProblem& problem) : problem_(problem) {}

  Attempt attempt(Query query, Recorder* recorder) final;
  std::optional<std::size_t> workspace_bytes() const final { return most_bytes_; }
  void limit_memory(std::size_t bytes) final { memory_limit_ = bytes; }

 private:
  virtual void set_up(const LazyGraph& graph, LazyNodes& nodes, Query query) = 0;
  virtual Answer solve(Query query, SolutionClock& clock) = 0;
  virtual Answer solve(Query query, Recorder& recorder) = 0;
  virtual std::size_t search_bytes(const LazyGraph& graph, std::size_t peak_entries) const = 0;
  virtual void tear_down() = 0;

  Answer search(Query query, LazyNodes& nodes, Recorder* recorder);

  const LazyProblem& problem_;
  std::size_t memory_limit_ = std::size_t{1} << 30;
  std::size_t most_bytes_ = 0;
  SolutionClock solution_clock_;
  std::vector<NodeId> path_;
};

// For each query, make(graph, nodes, slot) builds the search in a std::optional<Search>.
template <class Search, class Make>
class LazySearcherFor final : public LazySearcher {
 public:
  LazySearcherFor(const LazyProblem& problem, Make make)
      : LazySearcher(problem), make_(std::move(make)) {}

 private:
  void set_up(const LazyGraph& graph, LazyNodes& nodes, Query query) override {
    make_(graph, nodes, search_);
    if constexpr (kit::PreparesForQuery<Search>) search_->prepare(query);
  }
  Answer solve(Query query, SolutionClock& clock) override {
    return solve_timed(*search_, query, clock);
  }
  Answer solve(Query query, Recorder& recorder) override { return search_->solve(query, recorder); }
  std::size_t search_bytes(const LazyGraph& graph, std::size_t peak_entries) const override {
    return bytes_on_growing_graph(*search_, graph, peak_entries);
  }
  void tear_down() override { search_.reset(); }

  Make make_;
  std::optional<Search> search_;
};

template <class Search, class Make>
std::unique_ptr<Searcher> make_lazy_searcher(const LazyProblem& problem, Make make) {
  return std::unique_ptr<Searcher>(new LazySearcherFor<Search, Make>(problem, std::move(make)));
}

// Search<LazyGraph, AnyHeuristic>(graph, heuristic, arguments...), for an instance with lazy().
template <template <class...> class Search>
std::unique_ptr<Searcher> make_on_lazy(const Instance& instance, const AnyHeuristic& heuristic,
                                       const auto&... arguments) {
  return make_lazy_searcher<Search<LazyGraph, AnyHeuristic>>(
      *instance.lazy(), [=](const LazyGraph& graph, LazyNodes& nodes, auto& slot) {
        slot.emplace(graph, nodes.tie(heuristic), arguments...);
      });
}

}  // namespace pathlab::detail
