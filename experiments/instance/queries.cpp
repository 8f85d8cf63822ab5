#include <fmt/format.h>

#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/experiments/suite/input_options.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/experiments/suite/validate.hpp>
#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/formats/point_queries.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

const std::vector<std::string> query_roles{"source",   "target",   "source_x",
                                           "source_y", "target_x", "target_y"};

NearPoint near_point_in(const Value& end) {
  for (const Value& item : end.items) {
    if (item.key != "near" && item.key != "within")
      item.fail(unknown_name("key", item.key, {"near", "within"}));
  }
  const Value* place = end.find("near");
  if (place == nullptr || place->kind != Value::list || place->items.size() != 2)
    end.fail("a point is {near: [x, y]}, with the longitude before the latitude");
  const auto coordinate = [](const Value& item) {
    return parse_coordinate(item.text, item).value();
  };
  NearPoint near{{coordinate(place->items[0]), coordinate(place->items[1])}};
  if (const Value* within = end.find("within")) {
    const std::optional<Decimal> distance = parse_decimal(within->text);
    if (!distance || distance->digits < 0) within->fail("'within' is a distance, from 0 up");
    near.within = distance->value();
  }
  return near;
}

std::vector<ListedQuery> typed_pairs(const Value& pairs) {
  const std::string form = "'pairs' is a list such as [[s, t]], or [[[0, 0], [5, 7]]] on a grid";
  if (pairs.kind != Value::list || pairs.items.empty()) pairs.fail(form);
  std::vector<ListedQuery> listed;
  for (const Value& pair : pairs.items) {
    if (pair.kind != Value::list || pair.items.size() != 2) pair.fail(form);
    for (const std::size_t end : {1, 0}) {
      if (pair.items[end].kind != Value::empty) continue;
      pair.fail(
          fmt::format("this query has no {}; set one in the explorer and save again, or name it "
                      "here, in quotes if it is a name such as null",
                      end == 0 ? "start" : "goal"));
    }
    listed.push_back(listed_pair(pair.items[0], pair.items[1], pair.where));
  }
  return listed;
}

std::vector<ListedQuery> queries_in_table(const std::filesystem::path& file,
                                          const TableOptions& table,
                                          std::vector<std::string>& notes) {
  return has_point_columns(file, table) ? read_point_queries(file, table, notes)
                                        : read_query_table(file, table, notes);
}

std::vector<ListedQuery> queries_in_file(Source& source, const Options& options) {
  const std::filesystem::path& file = options.file("file");
  const std::string extension = plain_extension(file);
  std::vector<ListedQuery> listed =
      extension == ".scen" ? read_scenario(file, source, listed_for(options))
      : extension == ".p2p"
          ? read_dimacs_queries(file)
          : queries_in_table(file, table_options_in(options, query_roles), source.notes);
  if (listed.empty()) throw InputError({file}, "this file holds no queries; it needs at least one");
  return listed;
}

// Gives the points that have no `within` of their own that of the `queries` map.
void limit_distances(std::vector<ListedQuery>& listed, const Options& options) {
  if (!options.has("within")) return;
  for (ListedQuery& query : listed) {
    for (std::optional<NearPoint>* near : {&query.near_source, &query.near_target}) {
      if (*near && !(*near)->within) (*near)->within = options.number("within");
    }
  }
}

}  // namespace

std::string_view query_kind(const Options& options) {
  std::string_view kind;
  for (const std::string_view name : {"random", "rank", "pairs", "file"}) {
    if (!options.has(name)) continue;
    if (!kind.empty()) options.fail(name, fmt::format("give '{}' or '{}', not both", kind, name));
    kind = name;
  }
  return kind;
}

Options queries_asked_of(const GraphEntry& entry, Source& source) {
  Value queries = entry.options.value("queries");
  if (entry.prefers_own_queries && !source.queries.empty()) {
    const auto chooses_others = [](const Value& item) {
      return item.key != "sample" && item.key != "first";
    };
    for (const Value& item : queries.items) {
      if (chooses_others(item)) source.effective["queries." + item.key] = "";
    }
    std::erase_if(queries.items, chooses_others);
  }
  return Options(queries);
}

Option listed_option() {
  return {.name = "listed",
          .type = Option::choice,
          .summary = "what a scenario's lengths are for; by default 8-moves",
          .choices = {"8-moves", "any-angle"}};
}

ListedFor listed_for(const Options& options) {
  const bool any_angle = options.has("listed") && options.text("listed") == "any-angle";
  return any_angle ? ListedFor::any_angle : ListedFor::eight_moves;
}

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
       {.name = "pairs",
        .type = Option::structure,
        .summary = "a list of [source, target]; an end may be a point, {near: [x, y]}"},
       {.name = "file", .type = Option::file, .summary = "a .scen, .p2p or .csv file"},
       listed_option(),
       {.name = "within",
        .type = Option::number,
        .summary = "how far a point may be from its node; in metres on the globe"},
       count("sample", "keep this many of the queries, chosen at random, in their order")},
      query_roles);
}

ListedQuery listed_pair(const Value& source, const Value& target, const Location& where) {
  const auto read = [](const Value& end, std::string& name, std::optional<NearPoint>& near) {
    if (end.kind == Value::map) {
      near = near_point_in(end);
    } else {
      name = node_in(end);
    }
  };
  ListedQuery query{.where = where};
  read(source, query.source, query.near_source);
  read(target, query.target, query.near_target);
  return query;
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
  if (options.has("within") && kind != "pairs" && kind != "file") {
    options.fail("within", "'within' is for points; add 'pairs' or 'file', or remove it");
  }
  std::vector<SourceQuery> queries;
  if (at_random) {
    const std::size_t count = kind.empty() ? default_query_count : options.integer("random");
    const bool connected = !options.has("connected") || options.flag("connected");
    queries = random_queries(source, count, connected, seed);
  } else if (kind == "rank") {
    queries = rank_queries(source, options.integer("rank"), seed);
  } else if (kind == "pairs" || kind == "file") {
    std::vector<ListedQuery> listed =
        kind == "pairs" ? typed_pairs(options.value("pairs")) : queries_in_file(source, options);
    limit_distances(listed, options);
    queries = resolve_queries(source, listed);
  } else {
    queries = source.queries;
  }
  return options.has("sample") ? sample_queries(queries, options.integer("sample"), seed) : queries;
}

}  // namespace pathlab::detail
