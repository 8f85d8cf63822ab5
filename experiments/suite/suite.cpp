#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/generators/formats/text_file.hpp>
#include <pathlab/generators/structure.hpp>

namespace pathlab::detail {
namespace {

std::vector<Option> joined(std::vector<Option> first, const std::vector<Option>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A list, or a single entry standing for a list of one.
std::vector<Value> entries_of(const Value& list) {
  if (list.kind != Value::list) return {list};
  if (list.items.empty()) list.fail(fmt::format("'{}' is empty; add an entry", list.key));
  return list.items;
}

// The values of a key that chooses the component, and so is swept before the other options.
std::vector<Value> choices_of(const Value& value) {
  std::vector<Value> choices = entries_of(value);
  for (const Value& choice : choices) {
    if (choice.kind != Value::scalar) choice.fail(fmt::format("'{}' must be a name", value.key));
  }
  return choices;
}

// Splits the name from the options, which then key the rows on their own.
SuiteEntry named(const Options& options, const std::string& fallback) {
  Value values = options.values();
  values.erase("name");
  return {options.has("name") ? options.text("name") : fallback, "", Options(std::move(values))};
}

template <class Entry>
void finish_entries(std::vector<Entry>& entries) {
  std::vector<SuiteEntry*> pointers;
  pointers.reserve(entries.size());
  for (Entry& entry : entries) pointers.push_back(&entry);
  assign_ids(pointers);
}

void check_entry_count(std::size_t count, const Value& entry) {
  if (count <= sweep_limit) return;
  entry.fail(fmt::format("the suite has more than {} configurations by this entry; split it",
                         sweep_limit));
}

class GraphReader {
 public:
  GraphReader(const Options& suite, const Surroundings& surroundings)
      : suite_(suite), surroundings_(surroundings), registry_(*surroundings.registry) {}

  std::vector<GraphEntry> read_all() {
    for (const Value& entry : entries_of(suite_.value("graphs"))) {
      read(entry);
      check_entry_count(graphs_.size(), entry);
    }
    finish_entries(graphs_);
    return std::move(graphs_);
  }

 private:
  void read(Value entry) {
    const std::vector<std::string> kinds{"generator", "file", "edges"};
    const auto given =
        std::ranges::count_if(kinds, [&](auto& kind) { return entry.find(kind) != nullptr; });
    if (given != 1) {
      for (const Value& item : entry.items) {
        const std::string message = unknown_name("key", item.key, kinds);
        if (given == 0 && item.key != "name" && item.key != "nodes" && message.ends_with('?'))
          item.fail(message);
      }
      entry.fail("a graph needs exactly one of 'generator', 'file' and 'edges'");
    }
    if (entry.find("seed") == nullptr) entry.set("seed", suite_.value("seed"));
    if (const Value* generator = entry.find("generator")) {
      for (const Value& name : choices_of(*generator)) read_generated(entry, name);
    } else if (entry.find("file") != nullptr) {
      read_files(entry);
    } else {
      const auto& format = find_named(registry_.formats, Value::of("edges"), "format");
      for (const Options& options : sweep(entry, format.options))
        add(options, "graph", format.read);
    }
  }

  void read_generated(Value entry, const Value& name) {
    const auto& generator = find_named(registry_.generators, name, "generator");
    entry.set("generator", name);
    for (const Options& options :
         sweep(entry, joined({{.name = "generator"}}, generator.options))) {
      add(options, generator.name, generator.make);
    }
  }

  // Each file's format decides which other keys are allowed.
  void read_files(const Value& entry) {
    const std::vector<Option> file_option{{.name = "file", .type = Option::file}};
    Value files{.where = entry.where};
    files.set("file", *entry.find("file"));
    for (const Options& found : sweep_options(files, file_option, surroundings_)) {
      const FormatDescriptor& format = format_of(entry, found.value("file"));
      Value one = entry;
      one.set("file", Value::of("found", found.value("file").where));
      one.set("format", Value::of(format.name, entry.where));
      const std::string stem = plain_stem(found.file("file"));
      for (Options& options :
           sweep(one, joined({{.name = "file"}, {.name = "format"}}, format.options))) {
        options.set("file", found.value("file"));
        if (!format.split) {
          add(options, stem, format.read);
          continue;
        }
        const std::vector<Options> parts = format.split(options, surroundings_.folders);
        for (const Options& part : parts) add(part, stem, format.read).part = parts.size() > 1;
      }
      check_entry_count(graphs_.size(), entry);
    }
  }

  const FormatDescriptor& format_of(const Value& entry, const Value& file) const {
    if (const Value* name = entry.find("format"))
      return find_named(registry_.formats, *name, "format");
    std::vector<std::string> names;
    for (const FormatDescriptor& format : registry_.formats) {
      if (std::ranges::count(format.extensions, plain_extension(file.path)) != 0) return format;
      if (!format.extensions.empty()) names.push_back(format.name);
    }
    file.fail(fmt::format("cannot tell the format of '{}' from its name; add 'format', one of {}",
                          file.text, fmt::join(names, ", ")));
  }

  std::vector<Options> sweep(const Value& entry, const std::vector<Option>& own) const {
    return sweep_options(entry, joined(own, shared_graph_options()), surroundings_);
  }

  GraphEntry& add(Options options, const std::string& fallback_name,
                  const std::function<Source(const Options&)>& make) {
    const bool unasked = !options.has("queries");
    const Value queries = !unasked ? options.value("queries")
                          : suite_.has("queries")
                              ? suite_.value("queries")
                              : Value{.kind = Value::map, .where = options.values().where};
    options.set("queries", single_options(queries, query_options(), surroundings_).values());
    return graphs_.emplace_back(GraphEntry{named(options, fallback_name), make, false, unasked});
  }

  const Options& suite_;
  const Surroundings& surroundings_;
  const Registry& registry_;
  std::vector<GraphEntry> graphs_;
};

// An outside generator's slip should be a message, and not a read past the end of an array.
void check_network(const Network& network) {
  const std::size_t count = network.node_count;
  const auto is_sound = [&](const Arc& arc) {
    return arc.from < count && arc.to < count && arc.cost >= 0;
  };
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == count; };
  if (std::ranges::all_of(network.arcs, is_sound) && fits(network.points) && fits(network.names) &&
      network.unit > 0) {
    return;
  }
  throw InputError(
      "this graph is malformed: arcs must join nodes below node_count at a cost from 0 up, points "
      "and names must be absent or one for each node, and the unit must be positive");
}

// Every name in an algorithm's `graphs` is a graph's, and every graph is left an algorithm.
void check_pairing(const Suite& suite) {
  std::vector<std::string> names;
  for (const GraphEntry& graph : suite.graphs) {
    if (std::ranges::count(names, graph.name) != 0) continue;
    names.push_back(graph.name);
    const auto runs_here = [&](const AlgorithmEntry& algorithm) {
      return runs_on(algorithm, graph);
    };
    if (std::ranges::none_of(suite.algorithms, runs_here)) {
      graph.options.values().fail(
          fmt::format("no algorithm runs on '{}'; add it to an algorithm's 'graphs'", graph.name));
    }
  }
  for (const AlgorithmEntry& algorithm : suite.algorithms) {
    if (!algorithm.options.has("graphs")) continue;
    for (const Value& name : choices_of(algorithm.options.value("graphs"))) {
      if (std::ranges::count(names, name.text) == 0)
        name.fail(unknown_name("graph", name.text, names));
    }
  }
}

}  // namespace

bool runs_on(const AlgorithmEntry& algorithm, const GraphEntry& graph) {
  if (!algorithm.options.has("graphs")) return true;
  return std::ranges::count(entries_of(algorithm.options.value("graphs")), graph.name,
                            &Value::text) != 0;
}

std::vector<Option> suite_options() {
  return {
      {"name", Option::text, "names the results folder; the default is the file's stem"},
      {"seed", Option::integer, "the seed of every graph that has none of its own", "1"},
      {"repetitions", Option::integer, "timed passes over each query; 0 only counts", "3", 0, 1000},
      {.name = "graphs",
       .type = Option::structure,
       .summary = "a list of graphs",
       .required = true},
      {"queries", Option::structure, "the queries of every graph that has none of its own"},
      {"algorithms", Option::structure,
       "a list of algorithms; the default is dijkstra, astar and bidirectional-astar"},
      {"tables", Option::structure, "the report's tables"},
      {"figures", Option::structure, "the report's figures"},
      {"expect", Option::structure, "claims that the results must bear out"},
  };
}

std::vector<Option> shared_graph_options() {
  return {
      {"name", Option::text, "the default is the generator or the file's stem"},
      {"seed", Option::integer,
       "for generating, random queries and random heuristics; a list gives replicates"},
      {.name = "component",
       .type = Option::choice,
       .summary = "keep only the largest component, strongly connected if the graph is directed",
       .choices = {"all", "largest"}},
      {"queries", Option::structure, "this graph's own queries"},
  };
}

std::vector<Option> shared_algorithm_options() {
  return {
      {"name", Option::text, "the default is the algorithm"},
      {"graphs", Option::structure, "run only on the graphs with these names; the default is all"},
      {"lower_bound", Option::flag,
       "fill the lower_bound column: the fewest expansions that could prove the optimum"},
  };
}

std::vector<AlgorithmEntry> parse_algorithms(const Value& list, const Surroundings& surroundings) {
  std::vector<AlgorithmEntry> algorithms;
  for (const Value& item : entries_of(list)) {
    Value entry{.where = item.where};
    if (item.kind == Value::map) {
      entry = item;
    } else {
      entry.set("algorithm", item);
    }
    if (entry.find("algorithm") == nullptr) {
      entry.fail("this entry needs 'algorithm', as in {algorithm: astar, weight: 2}");
    }
    for (const Value& name : choices_of(*entry.find("algorithm"))) {
      const auto& descriptor = find_named(surroundings.registry->algorithms, name, "algorithm");
      const auto declared =
          joined(joined({{.name = "algorithm"}}, descriptor.options), shared_algorithm_options());
      entry.set("algorithm", name);
      for (const Options& options : sweep_options(entry, declared, surroundings)) {
        algorithms.push_back({named(options, descriptor.name), &descriptor});
      }
      check_entry_count(algorithms.size(), item);
    }
  }
  finish_entries(algorithms);
  return algorithms;
}

Suite parse_suite(const std::string& text, const std::string& file,
                  const Surroundings& surroundings) {
  Suite suite{.file = file, .text = text, .root = parse_document(text, file)};
  const Options options = single_options(suite.root, suite_options(), surroundings);
  suite.name = options.has("name") ? options.text("name") : plain_stem(file);
  suite.seed = static_cast<std::uint64_t>(options.integer("seed"));
  suite.repetitions = static_cast<int>(options.integer("repetitions"));
  if (options.has("queries"))
    single_options(options.value("queries"), query_options(), surroundings);
  suite.graphs = GraphReader(options, surroundings).read_all();
  suite.algorithms = parse_algorithms(
      options.has("algorithms") ? options.value("algorithms")
                                : parse_document("[dijkstra, astar, bidirectional-astar]", file),
      surroundings);
  if (suite.graphs.size() * suite.algorithms.size() > 100 * sweep_limit) {
    suite.root.fail(
        fmt::format("graphs times algorithms is more than {}; split the suite", 100 * sweep_limit));
  }
  check_pairing(suite);
  return suite;
}

Source load_source(const GraphEntry& entry) {
  const Options& options = entry.options;
  Source source = entry.make(options);
  if (const auto* network = std::get_if<Network>(&source.graph)) check_network(*network);
  if (options.has("component") && options.text("component") == "largest")
    keep_largest_component(source);
  if (!source.estimates.empty()) source.estimates_target = source.queries.at(0).ends.target;
  Value queries = options.value("queries");
  if (entry.prefers_own_queries && !source.queries.empty()) {
    std::erase_if(queries.items, [](const Value& item) { return item.key != "sample"; });
  }
  source.queries =
      make_queries(source, Options(queries), static_cast<std::uint64_t>(options.integer("seed")));
  return source;
}

std::string resolved_json(const Suite& suite) {
  const auto list_of = [](const auto& entries) {
    Value list{.kind = Value::list};
    for (const SuiteEntry& entry : entries) {
      list.items.emplace_back(entry.options.values()).set("name", Value::of(entry.name));
    }
    return list;
  };
  Value resolved = suite.root;
  resolved.set("name", Value::of(suite.name));
  resolved.set("seed", Value::of(std::to_string(suite.seed)));
  resolved.set("repetitions", Value::of(std::to_string(suite.repetitions)));
  resolved.set("graphs", list_of(suite.graphs));
  resolved.set("algorithms", list_of(suite.algorithms));
  return to_json(resolved);
}

}  // namespace pathlab::detail
