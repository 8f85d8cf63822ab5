#include <fmt/format.h>

#include <pathlab/experiments/suite/input_options.hpp>
#include <pathlab/experiments/suite/queries.hpp>
#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t default_query_count = 100;
const std::vector<std::string> query_roles{"source", "target"};

std::vector<ListedQuery> typed_pairs(const Value& pairs) {
  const std::string form = "'pairs' is a list such as [[s, t]], or [[[0, 0], [5, 7]]] on a grid";
  if (pairs.kind != Value::list || pairs.items.empty()) pairs.fail(form);
  std::vector<ListedQuery> listed;
  for (const Value& pair : pairs.items) {
    if (pair.kind != Value::list || pair.items.size() != 2) pair.fail(form);
    listed.push_back({node_in(pair.items[0]), node_in(pair.items[1]), pair.where});
  }
  return listed;
}

std::vector<ListedQuery> queries_in_file(Source& source, const Options& options) {
  const std::filesystem::path& file = options.file("file");
  const std::string extension = plain_extension(file);
  std::vector<ListedQuery> listed =
      extension == ".scen" ? read_scenario(file, source)
      : extension == ".p2p"
          ? read_dimacs_queries(file)
          : read_query_table(file, table_options_in(options, query_roles), source.notes);
  if (listed.empty()) throw InputError({file}, "this file holds no queries; it needs at least one");
  return listed;
}

// The one of random, rank, pairs and file that is given, or "" for none.
std::string_view query_kind(const Options& options) {
  std::string_view kind;
  for (const std::string_view name : {"random", "rank", "pairs", "file"}) {
    if (!options.has(name)) continue;
    if (!kind.empty()) options.fail(name, fmt::format("give '{}' or '{}', not both", kind, name));
    kind = name;
  }
  return kind;
}

}  // namespace

std::vector<Option> query_options() {
  const auto count = [](std::string name, std::string summary) {
    return Option{std::move(name), Option::integer, std::move(summary), "", 1, query_limit};
  };
  return with_table_options(
      {count("random", "this many random pairs of different nodes"),
       {.name = "connected",
        .type = Option::flag,
        .summary = "with random: only pairs that have a path; by default true"},
       count("rank", "from this many sources, to the 2nd, 4th, 8th... nearest node"),
       {.name = "pairs", .type = Option::structure, .summary = "a list of [source, target]"},
       {.name = "file", .type = Option::file, .summary = "a .scen, .p2p or .csv file"},
       count("sample", "keep this many of the queries, chosen at random, in their order")},
      query_roles);
}

std::vector<SourceQuery> make_queries(Source& source, const Options& options, std::uint64_t seed) {
  const std::string_view kind = query_kind(options);
  const bool at_random = kind == "random" || (kind.empty() && source.queries.empty());
  if (options.has("connected") && !at_random) {
    options.fail("connected", "'connected' is for random queries; add 'random', or remove it");
  }
  for (const char* name : {"columns", "header", "separator"}) {
    if (options.has(name) && kind != "file") {
      options.fail(name, fmt::format("'{}' is for a CSV file; add 'file', or remove it", name));
    }
  }
  std::vector<SourceQuery> queries;
  if (at_random) {
    const std::size_t count = kind.empty() ? default_query_count : options.integer("random");
    const bool connected = !options.has("connected") || options.flag("connected");
    queries = random_queries(source, count, connected, seed);
  } else if (kind == "rank") {
    queries = rank_queries(source, options.integer("rank"), seed);
  } else if (kind == "pairs") {
    queries = resolve_queries(source, typed_pairs(options.value("pairs")));
  } else if (kind == "file") {
    queries = resolve_queries(source, queries_in_file(source, options));
  } else {
    queries = source.queries;
  }
  return options.has("sample") ? sample_queries(queries, options.integer("sample"), seed) : queries;
}

}  // namespace pathlab::detail
