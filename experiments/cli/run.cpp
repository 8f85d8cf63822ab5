#include <iostream>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/experiments/cli/results_guard.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/report/report.hpp>
#include <pathlab/experiments/runner/run_suite.hpp>
#include <pathlab/generators/structure.hpp>

namespace pathlab::detail {
namespace {

void print_planned_graph(const ConfiguredGraph& graph, const GraphRecord& record) {
  const Instance& instance = *graph.instance;
  const Structure structure = structure_of(instance.source());
  std::cout << fmt::format("{}: {} nodes, {} arcs, {}; {} queries\n", record.graph_id, record.nodes,
                           record.arcs, instance.directed() ? "directed" : "undirected",
                           record.query_count);
  std::cout << fmt::format(
      "  out-degree {} to {}, mean {:.2f}; {} {}components, the largest with {} nodes\n",
      structure.least_degree, structure.most_degree, structure.mean_degree, structure.components,
      instance.directed() ? "strong " : "", structure.largest_component);
  if (const auto points = instance.points(); points.empty()) {
    std::cout << "  no coordinates\n";
  } else {
    const SafeScale safe =
        instance.visit([&](const auto& packed) { return safe_scale(packed, points); });
    std::cout << fmt::format("  safe euclidean scale {:.6g}\n",
                             safe.scale / static_cast<double>(instance.unit()));
  }
  for (const std::string& note : record.notes) std::cout << "  " << note << '\n';
  for (const Configuration& configuration : graph.configurations) {
    std::cout << fmt::format("  - {}: {}\n", configuration.entry->id, configuration.promise_text());
    for (const std::string& note : configuration.heuristic.notes)
      std::cout << "      " << note << '\n';
  }
}

Shard read_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos)
    throw InputError(fmt::format("--shard takes I/N, as in 0/4, not '{}'", text));
  const Arguments parts{{{"I in --shard I/N", {text.substr(0, slash)}},
                         {"N in --shard I/N", {text.substr(slash + 1)}}}};
  const auto count = static_cast<int>(parts.integer("N in --shard I/N", 1, 1, 1'000'000));
  return {static_cast<int>(parts.integer("I in --shard I/N", 0, 0, count - 1)), count};
}

Result run_experiment(const Arguments& arguments, const Registry& registry) {
  RunSettings settings{.jobs = static_cast<int>(arguments.integer("--jobs", 1, 1, 1024)),
                       .shard = read_shard(arguments.text("--shard", "0/1")),
                       .fresh = arguments.has("--fresh"),
                       .retime = arguments.has("--retime")};
  const Suite suite = read_suite(arguments, registry);
  settings.folder = results_folder(arguments, suite);
  if (settings.shard.count > 1 && !arguments.has("--out")) settings.folder /= settings.shard.name();

  const bool dry = arguments.has("--dry-run");
  Survey survey(suite, registry, [&](const ConfiguredGraph& graph, const GraphRecord& record) {
    if (dry) print_planned_graph(graph, record);
  });
  check_results_folder(settings.folder);
  check_report_sections(suite.root, survey.record());
  std::vector<std::string> too_large;
  Findings findings{};
  if (dry) {
    std::uint64_t rows = 0;
    for (const GraphRecord& graph : survey.record().graphs) {
      rows += graph.query_count * graph.configurations.size();
      if (graph.configurations.empty()) too_large.push_back(graph.graph_id);
    }
    std::cout << fmt::format("{} rows in all, for {}\n", rows, settings.folder.string());
  } else {
    too_large = run_suite(suite, survey, settings);
    findings = write_report(settings.folder, std::cout);
  }
  if (findings.wrong == 0 && !too_large.empty()) {
    throw std::runtime_error(
        fmt::format("not enough memory for {}; all other results are kept. Make it smaller, "
                    "or use fewer algorithms or jobs at once, or a larger machine",
                    fmt::join(too_large, ", ")));
  }
  return findings.wrong + findings.failed_expectations == 0 ? Result::fine : Result::broken;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "Run a suite, verify every answer, store the rows and report; run again, it does only what "
      "is missing",
      {"pathlab run quickstart", "pathlab run my-suite.yaml --data ~/benchmarks --jobs 4"},
      suite_flags({
          {"--out", "the results folder (default: results/<suite name>)"},
          {"--jobs",
           "threads that share each graph; their timings disturb each other (default: 1)"},
          {"--shard", "I/N: only the I-th of N even parts, counting from 0"},
          {"--dry-run", "check the suite and describe its graphs, without searching", Flag::toggle},
          {"--fresh", "discard the folder's stored rows first", Flag::toggle},
          {"--retime",
           "time again, together, the rows of queries that were timed at different sittings",
           Flag::toggle},
      }),
      run_experiment};
}

}  // namespace pathlab::detail
