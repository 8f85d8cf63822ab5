#include <algorithm>
#include <deque>
#include <iostream>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <pathlab/experiments/bench/benchmarks.hpp>
#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/report/statistics/statistics.hpp>
#include <pathlab/experiments/runner/measurer.hpp>

namespace pathlab::detail {
namespace {

// One graph's benchmarks. Google Benchmark enters each many times and in any order, so what they
// need is built on first use and kept.
class GraphBenchmarks {
 public:
  GraphBenchmarks(const GraphEntry& entry, const Suite& suite, const Registry& registry)
      : graph_(entry, suite.algorithms, registry), lanes_(graph_.configurations.size()) {
    for (const SourceQuery& query : graph_.problem->queries()) {
      if (graph_.problem->is_valid(query.ends)) queries_.push_back(query.ends);
    }
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
      const std::string name = entry.id + '/' + graph_.configurations[index].entry->id;
      benchmark::RegisterBenchmark(name.c_str(),
                                   [this, index](benchmark::State& state) { run(index, state); })
          ->UseManualTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }

  bool any_wrong() const { return std::ranges::any_of(lanes_, &Lane::wrong); }

  void print_ratios(std::ostream& out) const {
    if (std::ranges::all_of(lanes_, [](const Lane& lane) { return lane.passes_ns.empty(); }))
      return;
    out << fmt::format("\n{:<44} {:>10} {:>11} {:>8} {:>7}\n", graph_.entry.id, "us/query",
                       "expansions", "ns/exp", "speed");
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
      const Lane& lane = lanes_[index];
      if (lane.passes_ns.empty()) continue;
      const bool counts = lane.expansions > 0;
      const std::size_t baseline = baseline_for(index);
      out << fmt::format("  {:<42} {:>10.1f} {:>11} {:>8} {:>7.2f} x {}\n",
                         graph_.configurations[index].entry->id, lane.median_ns() / 1000,
                         counts ? fmt::format("{:.0f}", lane.expansions) : "-",
                         counts ? fmt::format("{:.1f}", lane.median_ns() / lane.expansions) : "-",
                         lanes_[baseline].median_ns() / lane.median_ns(),
                         graph_.configurations[baseline].entry->id);
    }
  }

 private:
  struct Lane {
    std::optional<Measurer> measurer;
    std::string problem;
    bool wrong = false;
    double expansions = 0;  // these three are means over the queries
    double memory_bytes = 0;
    std::vector<double> passes_ns;

    double median_ns() const { return median.of(passes_ns); }
  };

  // Boost's search of the same kind if it ran, and otherwise the first that did.
  std::size_t baseline_for(std::size_t index) const {
    const char* wanted =
        graph_.configurations[index].options.has("heuristic") ? "boost-astar" : "boost-dijkstra";
    std::optional<std::size_t> first;
    for (std::size_t other = 0; other < lanes_.size(); ++other) {
      if (lanes_[other].passes_ns.empty()) continue;
      if (graph_.configurations[other].entry->descriptor->name == wanted) return other;
      if (!first) first = other;
    }
    return first.value_or(index);
  }

  // Nothing is timed before its answers have been checked.
  void verify(Lane& lane, const Configuration& configuration) {
    const Problem& problem = *graph_.problem;
    if (optima_.empty()) {
      const auto solver = problem.reference_solver();
      for (const Query query : queries_) optima_.push_back(solver->optimum(query));
    }
    lane.measurer.emplace(problem, preprocessor_.prepare(configuration));
    lane.measurer->announce(queries_);
    Recorder recorder(problem.search_nodes());
    for (std::size_t index = 0; index < queries_.size(); ++index) {
      const RunRow row = lane.measurer->count(queries_[index], optima_[index], recorder);
      lane.expansions +=
          static_cast<double>(row.expanded.value_or(0)) / static_cast<double>(queries_.size());
      lane.memory_bytes +=
          static_cast<double>(row.memory_bytes.value_or(0)) / static_cast<double>(queries_.size());
      if (row.status == Status::limit) lane.problem = "a query reached its limit";
      if (!is_fault(row.status)) continue;
      lane.wrong = true;
      lane.problem = fmt::format("{} answer: {}", status_name(row.status), row.fault);
      return;
    }
    if (queries_.empty()) lane.problem = "no query can be asked";
  }

  // An iteration is one query, timed as `run` times it, and iterations come in whole passes.
  void run(std::size_t index, benchmark::State& state) {
    Lane& lane = lanes_[index];
    if (!lane.measurer) verify(lane, graph_.configurations[index]);
    if (!lane.problem.empty()) return state.SkipWithError(lane.problem.c_str());
    double total_ns = 0;
    double space_ns = 0;
    while (state.KeepRunningBatch(std::ssize(queries_))) {
      double pass_ns = 0;
      try {
        for (const Query query : queries_) {
          const Attempt attempt = lane.measurer->time_unchecked(query);
          pass_ns += static_cast<double>(attempt.nanoseconds);
          space_ns += static_cast<double>(attempt.space_ns.value_or(0));
        }
      } catch (const OutsideFailure& failure) {
        lane.wrong = is_fault(failure.status);
        lane.problem = failure.what();
        return state.SkipWithError(failure.what());
      }
      state.SetIterationTime(pass_ns / 1e9);
      lane.passes_ns.push_back(pass_ns / static_cast<double>(queries_.size()));
      total_ns += pass_ns;
    }
    // Not every solver counts. A counter that is always zero would put a bare NaN in the JSON.
    if (lane.expansions == 0) return;
    state.counters["expansions"] = lane.expansions;
    state.counters["ns_per_expansion"] =
        total_ns / static_cast<double>(state.iterations()) / lane.expansions;
    if (space_ns > 0) {
      state.counters["ns_per_expansion_outside_space"] =
          (total_ns - space_ns) / static_cast<double>(state.iterations()) / lane.expansions;
    }
    if (lane.memory_bytes > 0) state.counters["memory_bytes"] = lane.memory_bytes;
  }

  ConfiguredGraph graph_;
  std::vector<Query> queries_;
  std::vector<Optimum> optima_;
  Preprocessor preprocessor_;
  std::vector<Lane> lanes_;
};

[[noreturn]] void refuse_benchmark_flags() {
  throw InputError("a --benchmark_* flag has a value that Google Benchmark does not accept");
}

}  // namespace

bool run_benchmarks(const Suite& suite, const Registry& registry, std::vector<std::string> flags) {
  const bool console = std::ranges::none_of(flags, [](const std::string& flag) {
    return flag.starts_with("--benchmark_format") && !flag.ends_with("=console");
  });
  // Later flags win, so these are defaults.
  flags.insert(flags.begin(),
               {"pathlab", "--benchmark_enable_random_interleaving=true",
                fmt::format("--benchmark_repetitions={}", std::max(1, suite.repetitions))});
  std::vector<char*> words;
  words.reserve(flags.size());
  for (std::string& flag : flags) words.push_back(flag.data());
  auto count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data(), refuse_benchmark_flags);
  if (count > 1) {
    throw InputError(
        fmt::format("unknown or malformed flag '{}'; bench takes Google Benchmark's, as in "
                    "--benchmark_filter=astar",
                    words[1]));
  }
  benchmark::AddCustomContext("pathlab", PATHLAB_VERSION
                              ", " PATHLAB_COMPILER
                              " (a warning about DEBUG concerns only the benchmark library)");

  std::deque<GraphBenchmarks> graphs;
  for (const GraphEntry& entry : suite.graphs) graphs.emplace_back(entry, suite, registry);
  if (benchmark::RunSpecifiedBenchmarks() == 0) {
    throw InputError(
        "the filter matches no benchmark; they are named <graph_id>/<algorithm_id>/manual_time");
  }
  for (const GraphBenchmarks& graph : graphs) graph.print_ratios(console ? std::cout : std::cerr);
  return std::ranges::none_of(graphs, &GraphBenchmarks::any_wrong);
}

}  // namespace pathlab::detail
