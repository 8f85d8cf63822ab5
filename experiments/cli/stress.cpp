#include <iostream>

#include <fmt/format.h>

#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/external/log.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/report/tables/table.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>
#include <pathlab/experiments/stress/counterexample_suite.hpp>
#include <pathlab/experiments/stress/small_voxels.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

bool asks_for_any_angle(const Arguments& arguments) {
  return arguments.has("--moves") || arguments.has("--squeeze");
}

std::vector<AlgorithmEntry> algorithms_to_stress(const Arguments& arguments,
                                                 const Registry& registry) {
  std::vector<AlgorithmEntry> algorithms;
  if (arguments.has("SUITE")) algorithms = read_suite(arguments, registry).algorithms;
  Value list{.kind = Value::list};
  for (const std::string& text : arguments.list("--algorithm")) {
    const Value typed = parse_document(text, "--algorithm");
    if (typed.kind != Value::list || typed.items.empty()) list.items.push_back(typed);
    if (typed.kind == Value::list) std::ranges::copy(typed.items, std::back_inserter(list.items));
  }
  if (algorithms.empty() && list.items.empty()) {
    for (const auto& known : registry.algorithms) {
      const bool is_wanted = arguments.has("--voxels")
                                 ? takes_voxels(known)
                                 : known.needs == Need::any_angle || !asks_for_any_angle(arguments);
      if (!takes_command(known) && is_wanted) list.items.push_back(Value::of(known.name));
    }
  }
  if (list.items.empty()) return algorithms;
  std::ranges::move(parse_algorithms(list, surroundings_of(".", arguments, registry)),
                    std::back_inserter(algorithms));
  return algorithms;
}

// Shrinking a graph on which a solver hangs waits for the time limit many times, so the usual
// minute would be far too long.
void shorten_default_time_limits(std::vector<AlgorithmEntry>& algorithms) {
  for (AlgorithmEntry& entry : algorithms) {
    if (!takes_command(*entry.descriptor)) continue;
    for (const Option& option : entry.descriptor->options) {
      if (option.name == "max_seconds" && entry.options.text(option.name) == option.fallback)
        entry.options.set(option.name, "2");
    }
  }
}

std::filesystem::path unused_suite_file(const std::filesystem::path& out) {
  const auto taken = [](const std::filesystem::path& file) {
    return exists(file) || exists(map_beside(file)) || exists(voxel_map_beside(file));
  };
  if (out.extension() == ".yaml" || out.extension() == ".yml") {
    if (!taken(out)) return out;
    throw InputError(
        {exists(out)               ? out
         : exists(map_beside(out)) ? map_beside(out)
                                   : voxel_map_beside(out)},
        "this file exists, and would be overwritten; remove it, or give another --out");
  }
  if (exists(out) && !is_directory(out)) {
    throw InputError({out}, "--out takes a folder, or a new file whose name ends in .yaml");
  }
  std::filesystem::path file = out / "counterexample.yaml";
  for (int number = 2; taken(file); ++number) {
    file = out / fmt::format("counterexample-{}.yaml", number);
  }
  return file;
}

Table tally_table(const std::vector<AlgorithmEntry>& algorithms, std::vector<StressTally> tallies) {
  Table table{.headings = {{"algorithm"}, {"run", "graphs"}, {"refused", "graphs"}}};
  std::vector statuses{Status::optimal, Status::unreachable, Status::suboptimal, Status::limit,
                       Status::wrong};
  const auto has_failed = [](const StressTally& one) {
    return one.answers.contains(Status::failed);
  };
  if (std::ranges::any_of(tallies, has_failed)) statuses.push_back(Status::failed);
  for (const Status status : statuses) {
    table.headings.push_back({std::string(status_name(status)), "answers"});
  }
  for (std::size_t index = 0; index < algorithms.size(); ++index) {
    StressTally& tally = tallies[index];
    auto& row = table.rows.emplace_back(1, Table::Entry{algorithms[index].id});
    const auto add = [&](std::size_t count) {
      row.push_back({with_decimals(static_cast<double>(count), 0)});
    };
    add(tally.graphs);
    add(tally.refused);
    for (const Status status : statuses) add(tally.answers[status]);
  }
  return table;
}

void show_counterexample(const Counterexample& found, const std::filesystem::path& file,
                         const Registry& registry) {
  const Counterexample example = minimised(found, registry);
  create_directories(absolute(file).parent_path());
  write_counterexample(example, file);
  const auto fault = replay_counterexample(file, example.status, registry, example.bound);
  std::cout << fmt::format(
      "{} gave a {} answer on a graph of {}. Shrunk to {}:\n{}.\n\n{}\nThis suite is in {}\n",
      example.algorithm->id, status_name(example.status),
      counted(node_count(found.source), "node", "nodes"), node_count(example.source),
      fault.value_or("it did NOT happen again when the suite below was run, so it may depend on "
                     "timing"),
      read_suite_text(file), file.string());
}

Fraction typed_bound(const std::string& text) {
  const auto number = parse_decimal(text);
  const auto bound = number ? number->fraction() : std::nullopt;
  if (!bound || bound->numerator < bound->denominator)
    throw InputError(fmt::format("--bound takes a number from 1 up, such as 1.5, not '{}'", text));
  return *bound;
}

// A suite whose graphs all have `moves: any`, or all are voxels, is stressed on such maps.
void choose_maps(const Arguments& arguments, const Registry& registry, StressSettings& settings) {
  const auto is_any_angle = [](const GraphEntry& graph) {
    return graph.options.has("moves") && graph.options.text("moves") == "any";
  };
  const std::vector<GraphEntry> graphs =
      arguments.has("SUITE") ? read_suite(arguments, registry).graphs : std::vector<GraphEntry>{};
  if (arguments.text("--moves", "any") != "any") throw InputError("--moves takes only 'any'");
  settings.all_any_angle = asks_for_any_angle(arguments) ||
                           (!graphs.empty() && std::ranges::all_of(graphs, is_any_angle));
  if (arguments.has("--voxels") && asks_for_any_angle(arguments))
    throw InputError("--voxels does not go with --moves or --squeeze");
  const auto has_voxels = [](const GraphEntry& graph) { return graph.kind->name == voxel_kind; };
  settings.all_voxels = arguments.has("--voxels") || (!settings.all_any_angle && !graphs.empty() &&
                                                      std::ranges::all_of(graphs, has_voxels));
  settings.most_cells = arguments.integer("--nodes", settings.most_cells, 1, 200);
  const auto squeezes = [](const GraphEntry& graph) {
    return graph.options.has("squeeze") && graph.options.flag("squeeze");
  };
  if (!graphs.empty() && std::ranges::none_of(graphs, squeezes)) settings.squeeze = false;
  if (!graphs.empty() && std::ranges::all_of(graphs, squeezes)) settings.squeeze = true;
  if (!arguments.has("--squeeze")) return;
  const std::string squeeze = arguments.text("--squeeze");
  if (squeeze != "true" && squeeze != "false") throw InputError("--squeeze takes true or false");
  settings.squeeze = squeeze == "true";
}

Result stress_algorithms(const Arguments& arguments, const Registry& registry) {
  const bool bounded = arguments.has("--bound");
  StressSettings settings{.suboptimal = bounded || arguments.has("--suboptimal")};
  if (bounded) settings.bound = typed_bound(arguments.text("--bound"));
  settings.seed = arguments.integer("--seed", settings.seed, 0, 1'000'000'000'000'000);
  settings.most_nodes = arguments.integer("--nodes", settings.most_nodes, 1, 200);
  std::vector<AlgorithmEntry> algorithms = algorithms_to_stress(arguments, registry);
  choose_maps(arguments, registry, settings);
  shorten_default_time_limits(algorithms);
  const bool starts_processes = std::ranges::any_of(algorithms, [](const AlgorithmEntry& entry) {
    return holds_command(entry.options.values());
  });
  settings.graphs =
      arguments.integer("--graphs", starts_processes ? 300 : settings.graphs, 1, 1'000'000'000);
  const std::filesystem::path file = unused_suite_file(arguments.text("--out", "results/stress"));
  keep_logs_in(file.parent_path() / "logs");

  const StressOutcome outcome = stress(algorithms, registry, settings);
  std::cout << as_text(tally_table(algorithms, outcome.tallies)) << '\n' << std::flush;
  if (outcome.found) {
    show_counterexample(*outcome.found, file, registry);
    return outcome.found->status == Status::suboptimal && !bounded ? Result::fine : Result::broken;
  }
  for (std::size_t index = 0; index < algorithms.size(); ++index) {
    const StressTally& tally = outcome.tallies[index];
    if (tally.graphs > 0) continue;
    throw InputError(fmt::format("'{}' refused every graph, so it was not tested. The first: {}",
                                 algorithms[index].id, tally.refusal));
  }
  std::cout << (bounded               ? "No answer was wrong or beyond the bound.\n"
                : settings.suboptimal ? "No answer was wrong or suboptimal.\n"
                                      : "No answer was wrong.\n");
  return Result::fine;
}

}  // namespace

Command stress_command() {
  std::vector<Flag> flags = suite_flags({
      {"--algorithm",
       "an entry as in a suite; may be repeated (default: the suite's, or else every algorithm)",
       Flag::values},
      {"--suboptimal", "also stop at a longer path that breaks no promise", Flag::toggle},
      {"--bound", "also fail at a path above this many times the optimum, whatever is promised"},
      {"--graphs",
       "how many random graphs each algorithm runs on (default: 10000, or 300 if each starts a "
       "process)"},
      {"--nodes", "the most nodes in one, up to 200 (default: 12, or 150 cells for any angle)"},
      {"--moves",
       "'any' draws only maps for any angle, which otherwise go to the algorithms that need them"},
      {"--squeeze",
       "the same, all with squeeze true or false (default: the suite's, or half of each)"},
      {"--voxels", "draw only voxels, which otherwise are one graph in nine", Flag::toggle},
      {"--seed", "picks the graphs (default: 1)"},
      {"--out",
       "a new .yaml file for the counterexample, or a folder for it (default: results/stress)"},
  });
  flags.front().required = false;
  return {"stress",
          "Run algorithms on random small graphs, and shrink the first wrong answer to a suite",
          {"pathlab stress", "pathlab stress consistency --suboptimal",
           "pathlab stress --algorithm '{algorithm: bidirectional-astar, stop: first-meeting}'"},
          flags,
          stress_algorithms};
}

}  // namespace pathlab::detail
