#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include <pathlab/experiments/bundle/audit_files.hpp>
#include <pathlab/experiments/cli/audit_csv.hpp>
#include <pathlab/experiments/cli/audit_figures.hpp>
#include <pathlab/experiments/cli/audit_text.hpp>
#include <pathlab/experiments/cli/results_guard.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/external/log.hpp>
#include <pathlab/experiments/runner/suite_plan.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

std::set<std::string> options_with_heuristics(const Suite& suite) {
  std::set<std::string> names{"heuristic"};
  for (const AlgorithmEntry& entry : suite.algorithms) {
    for (const std::string& name : unplanned(entry).guide_options()) names.insert(name);
  }
  return names;
}

Result audit_suite(const Arguments& arguments, const Registry& registry) {
  const std::size_t most_goals = arguments.integer("--targets", query_limit, 1, query_limit);
  const Suite suite = read_suite(arguments, registry);
  if (std::ranges::none_of(suite.algorithms,
                           [](const auto& entry) { return entry.options.has("heuristic"); })) {
    suite.algorithms.front().options.values().fail(
        "no algorithm here uses a heuristic, so there is nothing to audit; add one such as astar");
  }
  SuitePlan plan(suite, registry, [](const ConfiguredGraph& graph, const GraphRecord& /*record*/) {
    if (const std::string why = graph.problem->why_no_audit(); !why.empty())
      graph.entry.options.values().fail(why);
  });
  const std::filesystem::path folder = results_folder(arguments, suite);
  std::filesystem::create_directories(folder);
  remove_audit(folder);
  keep_logs_in(folder / "logs");
  AuditCsv csv(folder, plan.record(), options_with_heuristics(suite), arguments.has("--nodes"));
  AuditFigures figures;
  std::size_t audited = 0;
  std::size_t broken = 0;
  for (std::size_t index = 0; index < suite.graphs.size(); ++index) {
    const auto loaded = plan.take(index);
    const ConfiguredGraph& graph = *loaded;
    const auto add_nodes =
        std::bind_front(&AuditCsv::add_nodes, &csv, std::cref(plan.record().graphs[index]));
    for (const HeuristicAudit& audit : audit_graph(graph, most_goals, add_nodes)) {
      std::cout << describe_audit(graph, audit) << '\n' << std::flush;
      csv.add(plan.record().graphs[index], *graph.problem, audit);
      figures.add(graph, audit);
      audited += audit.by_goal.empty() ? 0 : 1;
      broken += audit.breaks_guarantee() ? 1 : 0;
    }
  }
  csv.finish();
  std::cout << fmt::format("{}, {}. The rows for each target are in {}\n",
                           counted(audited, "audit"), counted(broken, "false declaration"),
                           (folder / "audit.csv").string());
  if (arguments.has("--nodes"))
    std::cout << "Those for each node are in " << (folder / "audit-nodes.csv").string() << '\n';
  std::cout << figures.write(folder / "audit-figures");
  stamp_audit(folder, plan.record().key);
  return broken == 0 ? Result::fine : Result::broken;
}

}  // namespace

Command audit_command() {
  return {"audit",
          "Test a suite's heuristics and guides on every node and arc against true distances, and "
          "write audit.csv",
          {"pathlab audit consistency", "pathlab audit my-suite.yaml --targets 10"},
          suite_flags({{"--out", "the folder for audit.csv (default: results/<suite name>)"},
                       {"--targets",
                        "audit at most this many targets for each graph and direction, picked by "
                        "the graph's seed (default: all)"},
                       {"--nodes",
                        "also write audit-nodes.csv, with every node's estimate and true distance",
                        Flag::toggle}}),
          audit_suite};
}

}  // namespace pathlab::detail
