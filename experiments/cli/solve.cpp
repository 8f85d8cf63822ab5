#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/cli/output_format.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/cli/typed_query.hpp>
#include <pathlab/experiments/explorer/answers.hpp>
#include <pathlab/experiments/explorer/answers_json.hpp>
#include <pathlab/experiments/explorer/posthoc.hpp>
#include <pathlab/experiments/explorer/step_table.hpp>
#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/experiments/problem/listed_tolerance.hpp>
#include <pathlab/experiments/report/data/listed_lengths.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

// Adds each KEY=VALUE of a flag to the map. A value in brackets or braces is YAML.
void add_typed_options(Value& map, const Arguments& arguments, const std::string& flag) {
  for (const std::string& option : arguments.list(flag)) {
    const std::size_t sign = option.find('=');
    if (sign == std::string::npos)
      throw InputError(fmt::format("{} takes KEY=VALUE, not '{}'", flag, option));
    const std::string value = option.substr(sign + 1);
    const bool is_yaml = value.starts_with('{') || value.starts_with('[');
    map.set(option.substr(0, sign), is_yaml ? parse_document(value, "") : Value::of(value));
  }
}

bool names_a_suite(const std::string& name) {
  const std::string extension = plain_extension(name);
  return ((extension == ".yaml" || extension == ".yml") && !is_ros_map(name)) ||
         (extension.empty() && !std::filesystem::is_regular_file(name));
}

// The suite that GRAPH names, or else one made of that graph file and A*.
std::pair<Suite, Surroundings> suite_to_solve(const Arguments& arguments,
                                              const Registry& registry) {
  const std::string name = arguments.text("GRAPH");
  const bool is_space = !std::filesystem::is_regular_file(name) &&
                        std::ranges::count(registry.spaces, name, &spaces::Descriptor::name) != 0;
  if (!is_space && names_a_suite(name)) {
    if (arguments.has("--graph-option"))
      throw InputError("--graph-option is for a graph file; a suite states its graphs' options");
    const std::filesystem::path file = locate_suite(name);
    const Surroundings surroundings = surroundings_of(file.parent_path(), arguments, registry);
    return {parse_suite(read_suite_text(file), file, surroundings), surroundings};
  }
  Value graph{.kind = Value::map};
  add_typed_options(graph, arguments, "--graph-option");
  graph.set(is_space ? "space" : "file", Value::of(name));
  const Surroundings surroundings = surroundings_of("", arguments, registry);
  const std::string text = fmt::format("{{graphs: {}, algorithms: astar}}", to_json(graph));
  return {parse_suite(text, "", surroundings), surroundings};
}

GraphEntry graph_to_solve(const Suite& suite, const Arguments& arguments) {
  std::vector<std::string> ids;
  ids.reserve(suite.graphs.size());
  for (const GraphEntry& graph : suite.graphs) ids.push_back(graph.id);
  if (!arguments.has("--graph") && ids.size() > 1)
    throw InputError(fmt::format("choose a graph with --graph: {}", fmt::join(ids, ", ")));
  const std::string id = arguments.text("--graph", ids.front());
  const auto found = std::ranges::find(suite.graphs, id, &GraphEntry::id);
  if (found == suite.graphs.end()) throw InputError(unknown_name("graph", id, ids));

  GraphEntry entry = *found;
  if (entry.space != nullptr) {
    entry.added_query = typed_states(arguments);
    return entry;
  }
  const std::optional<TypedQuery> typed = typed_query(arguments);
  if (!typed) return entry;
  if (names_a_suite(arguments.text("GRAPH"))) {
    // The suite's queries stay, since they say which target a table of estimates was made for.
    entry.added_query = listed_pair(typed->source, typed->target);
  } else {
    ask_only(entry, typed->source, typed->target);
  }
  return entry;
}

// A name is looked up among the suite's algorithms, and then among the registered ones.
std::vector<AlgorithmEntry> algorithms_to_solve(const Suite& suite, const Arguments& arguments,
                                                const Surroundings& surroundings) {
  std::vector<std::string> ids;
  ids.reserve(suite.algorithms.size());
  for (const AlgorithmEntry& algorithm : suite.algorithms) ids.push_back(algorithm.id);
  std::vector<std::string> names = arguments.list("--algorithm");
  if (names.empty()) names = ids;
  Value list{.kind = Value::list};
  for (const std::string& name : names) {
    const auto found = std::ranges::find(suite.algorithms, name, &AlgorithmEntry::id);
    const bool listed = found != suite.algorithms.end();
    Value& entry = list.items.emplace_back(listed ? found->options.values() : Options().values());
    entry.set(listed ? "name" : "algorithm", Value::of(name));
    add_typed_options(entry, arguments, "--option");
  }
  std::vector<AlgorithmEntry> algorithms = parse_algorithms(list, surroundings);
  const bool has_own_entries = !suite.file.empty() && suite.root.find("algorithms") != nullptr;
  for (const std::string& name : names) {
    if (!has_own_entries || std::ranges::count(ids, name) > 0) continue;
    std::cerr << fmt::format(
        "{0}: this is not one of the suite's entries ({1}), so it does not use their heuristic or "
        "tie rule. To get them, copy an entry in the suite and give it 'algorithm: {0}', or use "
        "--option heuristic=... and --option ties=...\n",
        name, fmt::join(ids, ", "));
  }
  return algorithms;
}

Result solve_one_query(const Arguments& arguments, const Registry& registry) {
  const OutputFormat format = output_format(arguments, {"json", "geojson"});
  if (format.of_table == nullptr && arguments.has("--steps"))
    throw InputError("--steps prints tables; for data on each step use --trace");
  const std::string drawing_flags[] = {"--picture", "--errors"};
  for (const std::string& flag : drawing_flags) {
    if (arguments.has(flag) && plain_extension(arguments.text(flag)) != ".svg")
      throw InputError(flag + " writes SVG; give a name that ends in .svg");
  }
  const auto [suite, surroundings] = suite_to_solve(arguments, registry);
  const GraphEntry entry = graph_to_solve(suite, arguments);
  const std::vector<AlgorithmEntry> algorithms =
      algorithms_to_solve(suite, arguments, surroundings);
  if (arguments.has("--trace") && algorithms.size() > 1)
    throw InputError("--trace follows one search; choose it with --algorithm");

  if (entry.space != nullptr && arguments.has("--trace"))
    throw InputError("--trace needs a stored graph, and this is a state space");
  if (entry.space != nullptr && entry.space->make && arguments.has("--steps"))
    throw InputError("--steps needs a stored graph, or a state space that has its own rules");

  const ConfiguredGraph graph(entry, algorithms, registry);
  for (const std::string flag : {"--steps", "--trace", "--errors"}) {
    if (arguments.has(flag) && graph.problem->coordinates() == Coordinates::voxels)
      throw InputError(flag + " does not work on voxels; --picture and --explain do");
  }
  const std::vector<SourceQuery>& queries = graph.problem->queries();
  for (const std::string& note : graph.problem->facts().notes)
    std::cerr << entry.id << ": " << note << '\n';
  TraceWishes wishes{.picture = arguments.has("--picture")};
  if (!arguments.has("--steps") && !arguments.has("--trace")) wishes.event_limit = 0;
  RowAuditor auditor(*graph.problem);
  if (arguments.has("--explain") || arguments.has("--errors")) wishes.auditor = &auditor;
  if (const std::string why = graph.problem->why_no_audit();
      wishes.auditor != nullptr && !why.empty())
    throw InputError(why);
  for (const std::string& flag : drawing_flags) {
    if (arguments.has(flag) && graph.problem->coordinates() == Coordinates::none)
      throw InputError(flag + " needs coordinates, and this graph has none");
  }

  if (format.name == "geojson" && graph.problem->coordinates() == Coordinates::voxels)
    throw InputError("--format geojson does not work on voxels; use --format json");
  if (format.name == "geojson" && graph.problem->coordinates() == Coordinates::none)
    throw InputError("--format geojson needs coordinates, and this graph has none");
  if (format.name == "geojson" && graph.problem->coordinates() != Coordinates::globe) {
    throw InputError(
        "GeoJSON holds only longitudes and latitudes, and this graph's coordinates are plane; use "
        "--format json, or say 'geometry: geographic' if they are degrees");
  }

  const auto last = std::ssize(queries) - 1;
  const auto query = arguments.integer("--query", entry.added_query ? last : 0, 0, last);
  Tracer tracer(*graph.problem, queries.at(query).ends);
  if (const SourceQuery& asked = queries.at(query); asked.listed_cost) {
    const std::string disagreement =
        listed_disagreement(*asked.listed_cost, listed_tolerance_of(asked, *graph.problem),
                            tracer.optimum(), graph.problem->unit());
    if (!disagreement.empty()) std::cerr << entry.id << ": this query " << disagreement << '\n';
  }
  std::vector<Trace> traces;
  for (const Configuration& configuration : graph.configurations) {
    for (const std::string& note : configuration.heuristic.notes)
      std::cerr << configuration.entry->id << ": " << note << '\n';
    traces.push_back(tracer.follow(configuration, wishes));
    if (arguments.has("--steps"))
      std::cout << format.of_table(step_table(*graph.problem, traces.back())) << '\n';
  }
  cross_check(traces, *graph.problem);
  if (format.of_table != nullptr) {
    std::cout << format.of_table(
        answers_table(entry.id, tracer, traces, arguments.has("--explain")));
  } else {
    const Answers answers{entry.id, *graph.problem, tracer, traces,
                          entry.space != nullptr ? ListedQuery{} : typed_points(arguments)};
    std::cout << (format.name == "json" ? answers_json(answers) : answers_geojson(answers));
  }
  if (wishes.picture) write_explored_regions(traces, arguments.text("--picture"));
  if (arguments.has("--errors")) write_error_maps(tracer, traces, arguments.text("--errors"));
  if (arguments.has("--trace"))
    write_posthoc_trace(tracer, traces.front(), arguments.text("--trace"));
  const auto is_wrong = [](const Trace& trace) { return is_fault(trace.row.status); };
  return std::ranges::any_of(traces, is_wrong) ? Result::broken : Result::fine;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Answer one query, with its path, counts and verdict, and on request its steps or picture",
      {"pathlab solve links.csv --from Leeds --to York --steps",
       "pathlab solve arena.map --from 1,11 --to 40,30 --option weight=2 --picture arena.svg",
       "pathlab solve arena.map --from 1,11 --to 40,30 --option weight=2 --explain --errors h.svg",
       "pathlab solve map.osm.pbf --from-near 9.52,47.14 --to-near 9.51,47.17 --format geojson",
       R"(pathlab solve tiles --graph-option width=3 --from "8 6 7 2 5 4 0 3 1" --algorithm ida-star)",
       "pathlab solve quickstart --graph road --query 7 --algorithm astar --trace road.trace.json"},
      {{"GRAPH", "a graph file, a state space, a YAML suite, or the name of a shipped suite",
        Flag::value, true},
       {"--from", "the source; a cell is x,y, a voxel x,y,z, and a state its numbers in quotes"},
       {"--to", "the target"},
       {"--from-near", "instead of --from, the node nearest to X,Y; longitude first"},
       {"--to-near", "the same for --to"},
       {"--within", "how far that node may be; in metres on the globe"},
       {"--query", "instead, this one of the graph's queries, counting from 0 (default: 0)"},
       {"--graph", "which graph, if there are several"},
       {"--graph-option", "KEY=VALUE for a graph file or a space, such as directed=true",
        Flag::values},
       {"--algorithm",
        "one of the suite's or any registered; repeat to compare (default: astar, or the suite's)",
        Flag::values},
       {"--option", "KEY=VALUE for the algorithms, such as weight=2", Flag::values},
       {"--steps", "print the open and closed lists after each expansion", Flag::toggle},
       {"--explain", "audit the heuristic, and name the node that made a path too long",
        Flag::toggle},
       {"--format", "text, markdown, latex, json or geojson (default: text)"},
       {"--picture", "draw the explored region in this SVG file"},
       {"--errors", "draw each estimate over the true distance in this SVG file"},
       {"--trace", "write a Posthoc trace to this file, named *.trace.json"},
       {"--data", "where else to look for files (default: $PATHLAB_DATA, or ./data)"},
       allow_commands_flag()},
      solve_one_query};
}

}  // namespace pathlab::detail
