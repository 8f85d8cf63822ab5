#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/explorer/request.hpp>
#include <pathlab/experiments/explorer/trace.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

void check_at_most(double count, std::size_t limit, std::string_view things) {
  if (count <= static_cast<double>(limit)) return;
  throw InputError(
      fmt::format("the explorer takes at most {} {}; for more, use 'pathlab run'", limit, things));
}

// Runs before validation, which would multiply a sweep out.
void refuse_sweeps(const Value& map) {
  static const std::set<std::string> data{"edges", "rows", "pairs", "values", "backward_values"};
  static const std::set<std::string> lists{"graphs", "algorithms", "of"};
  for (const Value& item : map.items) {
    if (item.key == "graphs" && item.kind == Value::list)
      check_at_most(item.items.size(), 1, "graph");
    if (item.key == "pairs") check_at_most(item.items.size(), 1, "query");
    if (item.key == "algorithms" && item.kind == Value::list)
      check_at_most(item.items.size(), ExplorerLimits::algorithms, "algorithms");
    if (item.key == "of")
      check_at_most(item.items.size(), ExplorerLimits::heuristic_parts, "parts");
    if (const auto nodes = parse_decimal(item.text); nodes && item.key == "nodes")
      check_at_most(nodes->value(), ExplorerLimits::nodes, "nodes");
    if (data.contains(item.key) || (item.key == "nodes" && map.find("edges") != nullptr)) continue;
    if (item.kind == Value::list && !lists.contains(item.key))
      item.fail(fmt::format("the explorer takes no sweep; give '{}' one value",
                            map.kind == Value::map ? item.key : map.key));
    refuse_sweeps(item);
  }
}

void check_generator_size(const Options& options) {
  if (!options.has("generator")) return;
  const auto number = [&](const char* name, double fallback) {
    return options.has(name) && options.value(name).kind == Value::scalar ? options.number(name)
                                                                          : fallback;
  };
  const double width = number("width", 0);
  const double nodes = number("nodes", width * number("height", width));
  check_at_most(nodes, ExplorerLimits::nodes, "nodes");
  const double radius = number("radius", 0);
  const double ball = number("dimensions", 2) == 3 ? radius * 4 / 3 : 1;
  const double within_radius = nodes * std::min(1.0, std::numbers::pi * radius * radius * ball);
  const double degree = std::max({number("degree", 0), number("nearest", 0), within_radius});
  check_at_most(nodes * degree / 2, ExplorerLimits::edges, "edges");
}

// Each part may cost a search of the whole graph to build.
std::int64_t heuristic_parts(const Value& value) {
  if (value.key == "values" || value.key == "backward_values") return 0;
  std::int64_t parts = 0;
  for (const Value& item : value.items) parts += heuristic_parts(item);
  if (value.find("type") == nullptr) return parts;
  return value.text == "landmarks" ? Options(value).integer("count")
                                   : std::max<std::int64_t>(1, parts);
}

void cap_effort(AlgorithmEntry& algorithm) {
  check_at_most(heuristic_parts(algorithm.options.values()), ExplorerLimits::heuristic_parts,
                "landmarks and other parts in a heuristic");
  for (const auto& [name, most] : {std::pair{"max_expansions", ExplorerLimits::expansions},
                                   std::pair{"max_seconds", ExplorerLimits::seconds}}) {
    if (std::ranges::count(algorithm.descriptor->options, name, &Option::name) == 0) continue;
    if (!algorithm.options.has(name) || algorithm.options.number(name) > most)
      algorithm.options.set(name, std::to_string(most));
  }
}

ExplorerRequest on_listed_graph(const Value& root, const GraphEntry& listed,
                                const Surroundings& surroundings) {
  ExplorerRequest request{listed};
  if (const Value* queries = root.find("queries")) {
    const Value* pairs = queries->find("pairs");
    if (pairs == nullptr || pairs->items.empty() || pairs->items[0].items.size() != 2)
      throw InputError("the explorer takes one query, as in queries: {pairs: [[s, t]]}");
    ask_only(request.graph, pairs->items[0].items[0], pairs->items[0].items[1]);
  }
  if (const Value* algorithms = root.find("algorithms"))
    request.algorithms = parse_algorithms(*algorithms, surroundings);
  return request;
}

ExplorerRequest on_own_graph(const std::string& text, const Surroundings& surroundings) {
  Suite suite = parse_suite(text, "", surroundings);
  const Options& options = suite.graphs.at(0).options;
  for (const char* drawn : {"random", "rank"}) {
    if (options.value("queries").find(drawn) != nullptr)
      throw InputError("the explorer takes one query, as in queries: {pairs: [[s, t]]}");
  }
  check_generator_size(options);
  return {std::move(suite.graphs[0]), std::move(suite.algorithms)};
}

}  // namespace

Registry within_explorer_limits(Registry registry) {
  std::erase_if(registry.generators,
                [](const GeneratorDescriptor& one) { return one.kind == voxel_kind; });
  const auto narrow = [](auto& descriptors, std::string_view name, double most) {
    for (auto& descriptor : descriptors) {
      for (Option& option : descriptor.options) {
        if (option.name == name) option.most = std::min(option.most, most);
      }
    }
  };
  for (const char* name : {"nodes", "width", "height"})
    narrow(registry.generators, name, ExplorerLimits::nodes);
  narrow(registry.heuristics, "count", ExplorerLimits::heuristic_parts);
  narrow(registry.algorithms, "max_expansions", ExplorerLimits::expansions);
  narrow(registry.algorithms, "max_seconds", ExplorerLimits::seconds);
  return registry;
}

ExplorerRequest read_request(const std::string& text, const GraphEntry* listed,
                             const Registry& registry) {
  const Surroundings surroundings{.registry = &registry, .files_allowed = false};
  const Value root = parse_document(text, "");
  refuse_sweeps(root);
  ExplorerRequest request = listed != nullptr ? on_listed_graph(root, *listed, surroundings)
                                              : on_own_graph(text, surroundings);
  for (AlgorithmEntry& algorithm : request.algorithms) cap_effort(algorithm);
  return request;
}

void check_explorer_size(const Source& source) {
  check_at_most(node_count(source), ExplorerLimits::nodes, "nodes");
  if (const auto* network = std::get_if<Network>(&source.graph))
    check_at_most(network->arcs.size(), ExplorerLimits::edges, "edges");
}

}  // namespace pathlab::detail
