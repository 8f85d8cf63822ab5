#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <pathlab/experiments/plugin/needs.hpp>
#include <pathlab/generators/synthetic/small_graph.hpp>
#include <pathlab/generators/synthetic/small_map.hpp>
#include <pathlab/tests/experiments/components/searches/trial.hpp>
#include <pathlab/tests/program.hpp>
#include <pathlab/tests/rounds.hpp>

// Every registered algorithm answers every query and keeps its promise, on seeded graphs and state
// spaces, with any options that it accepts.
namespace pathlab::testing {
namespace {

using detail::RunRow;
using detail::Status;
using ::testing::HasSubstr;

// An algorithm with some of its options. They are drawn from the descriptor, so that a new option
// is tested once it is declared.
struct DrawnEntry {
  DrawnEntry(const AlgorithmDescriptor& algorithm, std::mt19937_64& random)
      : yaml("{algorithm: " + algorithm.name) {
    static const std::vector<std::string> heuristics = heuristic_entries();
    for (const Option& option : algorithm.options) {
      std::vector<std::string> values = option.choices;
      if (option.type == Option::flag) values = {"true", "false"};
      if (option.type == Option::heuristic) values = heuristics;
      if (option.name == "weight") values = {"0", "0.3", "1.5", "4"};
      if (option.name == "table") values = {"1KB", "1MB"};
      if (option.name == "threads") values = {"2"};
      const bool is_drawn = random() % 4 < (option.type == Option::heuristic ? 3 : 1);
      if (values.empty() || option.name == "stop" || !is_drawn) continue;
      const std::string& value = values[random() % values.size()];
      if (option.name == "weight" && std::stod(value) < option.least) continue;
      yaml += fmt::format(", {}: {}", option.name, value);
      if (option.type != Option::heuristic) settings.push_back(option.name + ": " + value);
    }
    yaml += "}";
  }

  std::string yaml;
  std::vector<std::string> settings;
};

// Every tenth problem is a state space, and another tenth are for any angle. Searches that try
// every path get only small graphs.
Trial problem_for(const AlgorithmDescriptor& algorithm, int seed) {
  if (seed % 10 == 9) {
    const char* spaces[] = {"tiles, width: 3, height: 2",
                            "tiles, width: 2, height: 3, costs: heavy", "pancakes, size: 5",
                            "hanoi, disks: 2"};
    return Trial(graph_entry(fmt::format("{{space: {}, seed: {}, queries: {{random: 3}}}}",
                                         spaces[seed / 10 % 4], seed)));
  }
  const bool tries_all = algorithm.is_depth_first;
  if (seed % 10 == 4 || algorithm.needs == Need::any_angle)
    return Trial(detail::random_small_map(seed, tries_all ? 4 : 40, seed % 3 == 0));
  const bool jumps = algorithm.needs == Need::grid;
  const std::size_t nodes = jumps || (seed % 8 == 0 && !tries_all) ? 60 : 10;
  for (std::uint64_t other = seed;; other += 2000) {
    Source source = detail::random_small_graph(other, nodes);
    const auto* map = std::get_if<GridMap>(&source.graph);
    if (!jumps || (map != nullptr && map->moves == 8 && map->terrain.empty() &&
                   map->corner_cutting == CornerCutting::never))
      return Trial(std::move(source));
  }
}

// These are all the reasons for which valid options may be refused.
bool is_known_refusal(const InputError& refusal) {
  const std::string message = refusal.what();
  const auto says = [&](const char* reason) { return message.find(reason) != std::string::npos; };
  return refusal.located() &&
         std::ranges::any_of(
             std::initializer_list<const char*>{
                 "needs coordinates", "needs a stored graph", "is for state spaces",
                 ", and this space is", "needs groups", "'moves' needs",
                 "needs a consistent heuristic", "canonical successors need", "xdp and xup need",
                 "BPMX", "with two threads", "not by name", "could overflow", "'moves: any'"},
             says);
}

// Empty if the rows are as they should be.
std::string complaint_about(const std::vector<RunRow>& rows, bool must_be_optimal) {
  for (const RunRow& row : rows) {
    const bool is_answer = row.status == Status::optimal || row.status == Status::unreachable ||
                           (row.status == Status::suboptimal && !must_be_optimal);
    if (!is_answer) return fmt::format("{} {}", status_name(row.status), row.fault);
    if (row.necessary > row.expanded) return "more necessary expansions than expansions";
  }
  return "";
}

// The first thing that is wrong with the algorithm; empty if nothing is.
std::string first_complaint(const AlgorithmDescriptor& algorithm, int problems) {
  Registry with_it = registry();
  with_it.algorithms = {algorithm};
  const auto run = [&](Trial& trial, const std::string& yaml) {
    return trial.run(
        parse_algorithms(detail::parse_document(yaml, "test"), detail::Surroundings{&with_it})
            .front());
  };
  std::mt19937_64 random(1);
  std::map<std::string, bool> was_accepted;
  for (int seed = 0; seed < problems; ++seed) {
    Trial trial = problem_for(algorithm, seed);
    const bool suits = detail::unmet(algorithm.needs, trial.instance).empty();
    for (int draw = 0; draw < 3; ++draw) {
      const DrawnEntry drawn(algorithm, random);
      const std::string yaml = draw == 0 ? algorithm.name : drawn.yaml;
      std::string complaint;
      bool accepted = false;
      try {
        const bool is_exact = trial.instance.corners() == nullptr && algorithm.name != "greedy";
        complaint = complaint_about(run(trial, yaml), draw == 0 && is_exact);
        accepted = true;
      } catch (const InputError& refusal) {
        if ((draw == 0 && suits) || !is_known_refusal(refusal)) complaint = refusal.what();
      }
      if (accepted && !suits) complaint = "it ran on a problem that lacks what it needs";
      if (!complaint.empty()) return fmt::format("seed {}, {}: {}", seed, yaml, complaint);
      if (draw == 0) continue;
      for (const std::string& setting : drawn.settings) was_accepted[setting] |= accepted;
    }
  }
  for (const auto& [setting, accepted] : was_accepted) {
    if (!accepted && problems >= 1000) return setting + " was always refused";
  }
  return "";
}

// An algorithm that starts a program runs one of the project's own, as a user would run it.
void expect_optimal_through_its_command(const std::string& name) {
  const std::map<std::string, std::string> commands{
      {"external", "examples/solvers/dijkstra.py"},
      {"gppc", "tests/experiments/external/mock_entry.py, none"}};
  const Scratch scratch;
  scratch.write(
      "s.yaml",
      fmt::format(
          "{{figures: false, repetitions: 1, queries: {{random: 8}}, graphs: [{{generator: grid, "
          "width: 7, obstacles: {}, seed: [1, 2]}}], algorithms: [{{algorithm: {}, "
          "command: [/usr/bin/python3, {}/{}]}}]}}",
          name == "gppc" ? 0 : 0.3, name, PATHLAB_SOURCE_DIR, commands.at(name)));
  const Ended ended = run_pathlab(scratch, {"run", "s.yaml", "--allow-commands"});
  const std::vector<CsvRow> rows = read_csv(scratch / "results/s/runs.csv");
  ASSERT_EQ(rows.size(), 16) << ended.err;
  for (const CsvRow& row : rows) EXPECT_EQ(row.at("status"), "optimal");
}

class EveryAlgorithm : public ::testing::TestWithParam<std::size_t> {};

TEST_P(EveryAlgorithm, AnswersAndKeepsItsPromise) {
  const AlgorithmDescriptor& algorithm = registry().algorithms[GetParam()];
  if (detail::takes_command(algorithm)) return expect_optimal_through_its_command(algorithm.name);
  EXPECT_EQ(first_complaint(algorithm, rounds(2000)), "");
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryAlgorithm,
                         ::testing::Range<std::size_t>(0, registry().algorithms.size()),
                         [](const auto& test) {
                           std::string name = registry().algorithms[test.param].name;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

// A* with options that `spoil` may change or refuse.
AlgorithmDescriptor spoilt_astar(const std::function<void(const Instance&, Options&)>& spoil) {
  AlgorithmDescriptor spoilt =
      detail::find_named(registry().algorithms, Value::of("astar"), "algorithm");
  spoilt.plan = [spoil, plan = spoilt.plan](const Instance& instance, Options& options,
                                            Guarantee guarantee) {
    spoil(instance, options);
    return plan(instance, options, guarantee);
  };
  return spoilt;
}

TEST(ThatTest, CatchesASearchThatGivesUpRefusesOrFailsOnlyOnSpaces) {
  const auto complaint = [](const auto& spoil) {
    return first_complaint(spoilt_astar(spoil), 200);
  };
  EXPECT_THAT(
      complaint([](const Instance&, Options& options) { options.set("max_expansions", "0"); }),
      HasSubstr(": limit"));
  EXPECT_THAT(complaint([](const Instance&, Options& options) {
                if (options.text("ties") == "fifo") options.fail("ties", "not today");
              }),
              HasSubstr("not today"));
  EXPECT_THAT(complaint([](const Instance& instance, Options& options) {
                if (instance.space() != nullptr) options.set("max_expansions", "1");
              }),
              HasSubstr("seed 9, astar: limit"));
}

}  // namespace
}  // namespace pathlab::testing
