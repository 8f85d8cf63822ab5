#include <algorithm>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/scramble.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/runner/measurer.hpp>
#include <pathlab/experiments/stress/shrink.hpp>
#include <pathlab/experiments/stress/small_voxels.hpp>
#include <pathlab/experiments/stress/stress.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/synthetic/small_graph.hpp>
#include <pathlab/generators/synthetic/small_map.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

bool needs_any_angle(const AlgorithmEntry& entry) {
  return entry.descriptor->needs == Need::any_angle ||
         (is_built_in(*entry.descriptor) && entry.options.has("smooth") &&
          entry.options.flag("smooth"));
}

enum class Drawn { usual, any_angle, voxels };

bool gets(Drawn drawn, const AlgorithmEntry& entry, const StressSettings& settings) {
  if (settings.all_voxels) return drawn == Drawn::voxels;
  if (settings.all_any_angle || needs_any_angle(entry)) return drawn == Drawn::any_angle;
  return drawn == Drawn::usual || (drawn == Drawn::voxels && takes_voxels(*entry.descriptor) &&
                                   !holds_command(entry.options.values()));
}

// A graph with fewer nodes, under the same rules if it is a map for any angle.
Source smaller_graph(const Source& source, std::uint64_t seed) {
  const auto* map = std::get_if<GridMap>(&source.graph);
  const std::size_t most = node_count(source) - 1;
  return map != nullptr && map->any_angle ? random_small_map(seed, most, map->squeeze)
                                          : random_small_graph(seed, most);
}

// On a graph this small, another process that passes a limit has a bug. Only its limits have
// causes.
bool is_unanswered(const RunRow& row) {
  return row.status == Status::failed || (row.status == Status::limit && !row.fault.empty());
}

// A verified pass and then an unobserved one, since the two run different code. The rows end at the
// first that a process gave no answer to, since each of those takes a restart or a wait.
std::vector<RunRow> answer_queries(const Problem& problem, const Configuration& configuration,
                                   const std::vector<Optimum>& optima) {
  std::vector<Query> queries;
  for (const SourceQuery& query : problem.queries()) queries.push_back(query.ends);
  Measurer measurer(problem, Preprocessor().prepare(configuration));
  measurer.announce(queries);
  Recorder recorder(problem.search_nodes());
  std::vector<RunRow> rows;
  rows.reserve(queries.size());
  for (std::size_t index = 0; index < queries.size(); ++index) {
    rows.push_back(measurer.count(queries[index], optima[index], recorder));
    if (is_unanswered(rows.back())) return rows;
  }
  for (std::size_t index = 0; index < queries.size(); ++index)
    measurer.time(queries[index], rows[index]);
  for (std::size_t index = 0; index < queries.size(); ++index)
    measurer.amend(queries[index], rows[index]);
  return rows;
}

std::vector<Optimum> optima_of(const Problem& problem) {
  const auto solver = problem.reference_solver();
  std::vector<Optimum> optima;
  for (const SourceQuery& query : problem.queries()) optima.push_back(solver->optimum(query.ends));
  return optima;
}

bool is_beyond(Fraction bound, const RunRow& row, const Optimum& optimum) {
  return row.status == Status::suboptimal &&
         Wide{*row.cost} * bound.denominator > Wide{*optimum.cost} * bound.numerator;
}

// The first example stays, unless it is only suboptimal and this one is worse.
void keep_graver(std::optional<Counterexample>& kept, Counterexample example) {
  if (!kept || (kept->status == Status::suboptimal && example.status != Status::suboptimal)) {
    kept = std::move(example);
  }
}

}  // namespace

std::unique_ptr<const Problem> drawn_problem(const Source& source, std::uint64_t seed) {
  return source.voxels ? voxel_problem(source, seed) : stored_problem(source, seed);
}

StressOutcome stress(const std::vector<AlgorithmEntry>& algorithms, const Registry& registry,
                     const StressSettings& settings) {
  StressOutcome outcome{std::vector<StressTally>(algorithms.size())};
  // A graph that the algorithm refuses is replaced by another, unless nearly all are refused.
  const auto wants_more = [&](const StressTally& tally) {
    return tally.graphs < settings.graphs && tally.refused < 200 + 50 * tally.graphs;
  };
  const auto try_graph = [&](std::size_t graph, Drawn drawn) {
    std::vector<std::size_t> takers;
    for (std::size_t index = 0; index < algorithms.size(); ++index) {
      if (gets(drawn, algorithms[index], settings) && wants_more(outcome.tallies[index]))
        takers.push_back(index);
    }
    if (takers.empty()) return;
    const std::uint64_t seed = scramble(settings.seed, graph);
    const bool squeeze = settings.squeeze.value_or(graph % 2 == 1);
    const Source source = drawn == Drawn::voxels ? random_small_voxels(seed, settings.most_nodes)
                          : drawn == Drawn::any_angle
                              ? random_small_map(seed, settings.most_cells, squeeze)
                              : random_small_graph(seed, settings.most_nodes);
    const auto problem = drawn_problem(source, graph + 1);
    const Instance& instance = problem->instance();
    const std::vector<Optimum> optima = optima_of(*problem);
    for (const std::size_t index : takers) {
      StressTally& tally = outcome.tallies[index];
      std::vector<RunRow> rows;
      try {
        rows = answer_queries(*problem, configure(instance, algorithms[index], registry), optima);
        ++tally.graphs;
      } catch (const InputError& error) {
        if (tally.refused++ == 0) tally.refusal = error.what();
      }
      for (std::size_t query = 0; query < rows.size(); ++query) {
        const RunRow& row = rows[query];
        ++tally.answers[row.status];
        if (row.status == Status::wrong || is_unanswered(row) ||
            (settings.suboptimal && is_beyond(settings.bound, row, optima[query]))) {
          keep_graver(outcome.found,
                      {&algorithms[index], row.status, source, instance.seed(), settings.bound});
        }
      }
    }
  };
  for (std::size_t graph = 0; !outcome.found && std::ranges::any_of(outcome.tallies, wants_more);
       ++graph) {
    for (const Drawn drawn : {Drawn::usual, Drawn::any_angle}) try_graph(graph, drawn);
    if (settings.all_voxels || graph % 8 == 7) try_graph(graph, Drawn::voxels);
  }
  return outcome;
}

Counterexample minimised(Counterexample example, const Registry& registry) {
  const auto fails_with = [&](const Source& source, std::uint64_t seed) {
    try {
      const auto problem = drawn_problem(source, seed);
      return first_fault(*problem, configure(problem->instance(), *example.algorithm, registry),
                         example.status, example.bound)
          .has_value();
    } catch (const InputError&) {
      return false;
    }
  };
  const auto still_fails = [&](const Source& source) { return fails_with(source, example.seed); };
  // Any change renumbers the nodes, and so gives a random heuristic different errors.
  const auto fails_with_some_seed = [&](const Source& source) {
    constexpr std::uint64_t seeds = 100;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      if (!fails_with(source, seed)) continue;
      example.seed = seed;
      return true;
    }
    return false;
  };
  example.source = shrunk(example.source, still_fails);
  // Each try of a command starts a process, which takes a thousand times as long.
  const bool is_slow = holds_command(example.algorithm->options.values());
  // Shrinking can end where no single step helps, although a smaller example exists elsewhere.
  const std::uint64_t fresh_starts = is_slow ? 30 : 5'000;
  for (std::uint64_t start = 0; start < fresh_starts && node_count(example.source) > 1; ++start) {
    const Source smaller = smaller_graph(example.source, start);
    if (still_fails(smaller)) example.source = shrunk(smaller, still_fails);
  }
  if (!is_slow) example.source = shrunk(example.source, fails_with_some_seed);
  return example;
}

std::optional<std::string> first_fault(const Problem& problem, const Configuration& configuration,
                                       Status status, Fraction bound) {
  const std::vector<Optimum> optima = optima_of(problem);
  const std::vector<RunRow> rows = answer_queries(problem, configuration, optima);
  const auto row = std::ranges::find_if(rows, [&](const RunRow& one) {
    return status == Status::suboptimal ? is_beyond(bound, one, optima[&one - rows.data()])
                                        : one.status == status;
  });
  const std::string times = bound == Fraction{} ? "" : fmt::format("{} x ", bound.value());
  if (row == rows.end()) return std::nullopt;
  const auto index = row - rows.begin();
  const Query query = problem.queries()[index].ends;
  return fmt::format(
      "from {} to {}, {}", problem.name_of(query.source), problem.name_of(query.target),
      status != Status::suboptimal ? row->fault
                                   : fmt::format("cost {} is more than {}the optimum of {} ({})",
                                                 format_cost(*row->cost, problem.unit()), times,
                                                 format_cost(*optima[index].cost, problem.unit()),
                                                 configuration.promise_text()));
}

}  // namespace pathlab::detail
