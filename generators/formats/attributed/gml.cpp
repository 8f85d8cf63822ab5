#include <algorithm>

#include <fmt/format.h>

#include <pathlab/generators/formats/attributed/gml.hpp>
#include <pathlab/generators/formats/attributed/gml_syntax.hpp>
#include <pathlab/generators/formats/attributed/graph.hpp>

namespace pathlab::detail {
namespace {

// Those of an inner list have names such as data.cost.
Attributes gml_attributes(const GmlItem& element) {
  Attributes attributes;
  for (const GmlItem& item : element.items) {
    if (is_one_of(item.key, {"node", "edge", "id", "key", "source", "target", "directed"}))
      continue;
    if (!item.is_list) attributes.push_back({item.key, item.text});
    if (item.key == "graphics" || item.key == "LabelGraphics") continue;
    for (const GmlItem& inner : item.items) {
      attributes.push_back({item.key + "." + inner.key, inner.text});
    }
  }
  return attributes;
}

// Gephi and yEd place a node in its `graphics`. Attributes of its own come first.
Attributes gml_node_attributes(const GmlItem& node) {
  Attributes attributes = gml_attributes(node);
  if (find_attribute(attributes, {"x", "lon", "lng", "longitude", "pos"}) != nullptr) {
    return attributes;
  }
  for (const GmlItem& item : node.items) {
    for (const GmlItem& inner : item.items) {
      if (item.key == "graphics") attributes.push_back({inner.key, inner.text});
    }
  }
  return attributes;
}

// Null if `list` has no such key.
const GmlItem* only_item(const GmlItem& list, std::string_view key, const ErrorAt& error_at) {
  const GmlItem* found = nullptr;
  for (const GmlItem& item : list.items) {
    if (item.key != key) continue;
    if (found != nullptr) {
      throw error_at(item.line, fmt::format("this {} has a second '{}'; keep one", list.key, key));
    }
    found = &item;
  }
  return found;
}

}  // namespace

Source read_gml(const std::filesystem::path& file, const AttributeOptions& options) {
  const ErrorAt error_at = errors_by_line(file);
  const auto required = [&](const GmlItem& list, std::string_view key) -> const GmlItem& {
    if (const GmlItem* item = only_item(list, key, error_at)) return *item;
    throw error_at(list.line, fmt::format("this {} needs '{}'", list.key, key));
  };
  const auto says_directed = [&](const GmlItem& list, bool otherwise) {
    const GmlItem* item = only_item(list, "directed", error_at);
    if (item == nullptr) return otherwise;
    if (const auto flag = parse_flag(item->text)) return *flag;
    throw error_at(item->line, "'directed' must be 0 or 1, not " + excerpt(item->text));
  };

  const GmlItem top{.key = "GML file", .items = parse_gml(file)};
  const GmlItem& graph = required(top, "graph");
  const bool directed = says_directed(graph, false);
  // Gephi calls the weight `value`, and igraph calls the label `name`.
  AttributedGraph result(file, options, {.names = {"weight", "length", "value"}}, error_at);
  for (const GmlItem& node : graph.items) {
    if (node.key != "node") continue;
    const Attributes attributes = gml_node_attributes(node);
    result.add_node(required(node, "id").text, attributes, node.line,
                    find_attribute(attributes, {"label", "name"}));
  }
  for (const GmlItem& edge : graph.items) {
    if (edge.key != "edge") continue;
    const NodeId from = result.listed_node(required(edge, "source").text, edge.line);
    const NodeId to = result.listed_node(required(edge, "target").text, edge.line);
    result.edges().add({from, to, says_directed(edge, directed)}, gml_attributes(edge), edge.line);
  }
  return result.finish(directed, gml_attributes(graph));
}

}  // namespace pathlab::detail
