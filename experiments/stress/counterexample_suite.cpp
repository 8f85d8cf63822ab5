#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/stress/counterexample_suite.hpp>
#include <pathlab/experiments/stress/small_voxels.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/formats/export.hpp>
#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// In quotes only if it must be, since the suite is for reading.
std::string yaml_word(const std::string& text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(letter & 0xff) != 0 || letter == '.' || letter == '-';
  };
  const bool plain = !text.empty() && text[0] != '-' && lowered(text) != "null" &&
                     std::ranges::all_of(text, is_plain);
  return plain ? text : to_json(Value::of(text));
}

std::string yaml_line(const Value& value) {
  if (value.kind == Value::scalar && !value.path.empty()) return yaml_word(absolute(value.path));
  if (value.kind != Value::map && value.kind != Value::list) return yaml_word(value.text);
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items) {
    items.push_back((value.kind == Value::map ? yaml_word(item.key) + ": " : "") + yaml_line(item));
  }
  const std::string inside = fmt::to_string(fmt::join(items, ", "));
  return value.kind == Value::map ? '{' + inside + '}' : '[' + inside + ']';
}

Value without_defaults(const AlgorithmEntry& entry) {
  Value values = with_absolute_files(entry.options.values());
  values.erase("graphs");  // it names the graphs of another suite
  for (const Option& option : entry.descriptor->options) {
    const Value* value = values.find(option.name);
    if (value == nullptr || option.fallback.empty() || value->items.size() > 1) continue;
    if (value->text == option.fallback) values.erase(option.name);
  }
  return values;
}

std::string network_lines(const Network& network) {
  std::vector<std::string> nodes;
  nodes.reserve(network.node_count);
  for (std::size_t node = 0; node < network.node_count; ++node) {
    nodes.push_back(std::to_string(node + 1));
    if (network.points.empty()) continue;
    nodes.back() += fmt::format(": [{}, {}]", network.points[node].x, network.points[node].y);
  }
  std::vector<std::string> edges;
  edges.reserve(network.arcs.size());
  for (const Arc& arc : network.arcs) {
    edges.push_back(fmt::format("[{}, {}, {}]", arc.from + 1, arc.to + 1, arc.cost));
  }
  // Listing the nodes keeps their order, on which renumbering and so ties depend.
  const std::string_view brackets = network.points.empty() ? "[]" : "{}";
  return fmt::format("directed: {}\n    nodes: {}{}{}\n    edges: [{}]", network.directed,
                     brackets[0], fmt::join(nodes, ", "), brackets[1], fmt::join(edges, ", "));
}

// A .map file holds no costs.
bool fits_map_file(const GridMap& map) { return map.terrain.empty() && map.unit() == map.straight; }

// With a small letter for each cost but 1. A drawn grid has only a few.
std::string painted_lines(const GridMap& map) {
  std::map<double, char> letters{{1, '.'}};
  std::vector<std::string> legend;
  std::vector<std::string> rows(map.height);
  for (NodeId cell = 0; cell < map.cells.size(); ++cell) {
    char& letter = rows[cell / map.width].append("@").back();
    if (map.cells[cell] == Cell::blocked) continue;
    const auto [known, is_new] = letters.try_emplace(cost_of_cell(map, cell), 'a' + legend.size());
    letter = known->second;
    if (is_new) legend.push_back(fmt::format("{}: {}", letter, known->first));
  }
  return fmt::format("generator: painted\n    rows: [\"{}\"]\n    cells: {{{}}}",
                     fmt::join(rows, "\", \""), fmt::join(legend, ", "));
}

std::string grid_lines(const GridMap& map, const std::filesystem::path& file) {
  std::string lines =
      fits_map_file(map) ? "file: " + yaml_word(map_beside(file).filename()) : painted_lines(map);
  for (const std::string& rule : typed_rules(map)) lines.append("\n    ").append(rule);
  return lines;
}

}  // namespace

void write_counterexample(const Counterexample& example, const std::filesystem::path& file) {
  const Source& source = example.source;
  const auto* map = std::get_if<GridMap>(&source.graph);
  if (map != nullptr && fits_map_file(*map)) write_map(*map, map_beside(file).replace_extension());
  std::vector<std::string> pairs;
  pairs.reserve(source.queries.size());
  for (const SourceQuery& query : source.queries) {
    pairs.push_back(fmt::format("[{}, {}]", yaml_word(node_name(source, query.ends.source)),
                                yaml_word(node_name(source, query.ends.target))));
  }
  OutputFile output(file);
  output.write(
      fmt::format("description: A {} answer, found and shrunk by pathlab stress.\n"
                  "seed: {}\n"
                  "graphs:\n"
                  "  - {}\n"
                  "    queries: {{pairs: [{}]}}\n"
                  "algorithms:\n"
                  "  - {}\n",
                  status_name(example.status), example.seed,
                  source.voxels    ? write_voxels_beside(source, file)
                  : map != nullptr ? grid_lines(*map, file)
                                   : network_lines(std::get<Network>(source.graph)),
                  fmt::join(pairs, ", "), yaml_line(without_defaults(*example.algorithm))));
  output.finish();
}

std::optional<std::string> replay_counterexample(const std::filesystem::path& file, Status status,
                                                 const Registry& registry, Fraction bound) {
  // Any command in it is one that the user has just allowed.
  const Suite suite = parse_suite(
      read_suite_text(file), file,
      {.registry = &registry, .folders = {absolute(file).parent_path()}, .commands_allowed = true});
  const ConfiguredGraph graph(suite.graphs.front(), suite.algorithms, registry);
  return first_fault(*graph.problem, graph.configurations.front(), status, bound);
}

}  // namespace pathlab::detail
