#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <pathlab/generators/formats/graphml.hpp>
#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

// A place in the file. Its line is counted only when there is an error to report.
struct XmlPlace {
  [[noreturn]] void fail(const std::string& message) const {
    const std::string text = read_whole_file(file);
    const auto end = text.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text));
    const std::size_t line = 1 + std::count(text.begin(), end, '\n');
    throw InputError({file, line}, message);
  }

  const std::filesystem::path& file;
  std::ptrdiff_t offset;
};

// NetworkX declares one key for each type that an attribute takes, so there may be several.
struct Attribute {
  std::string_view of(pugi::xml_node element) const {
    for (const pugi::xml_node data : element.children("data")) {
      if (keys.contains(data.attribute("key").value())) return trimmed(data.text().get());
    }
    return fallback;
  }

  std::set<std::string_view> keys;
  std::string_view fallback;
};

using Attributes = std::map<std::string, Attribute>;

Attributes attributes_for(pugi::xml_node root, std::string_view kind) {
  Attributes attributes;
  for (const pugi::xml_node key : root.children("key")) {
    const std::string_view scope = key.attribute("for").as_string("all");
    if (scope != kind && scope != "all") continue;
    const char* id = key.attribute("id").value();
    Attribute& attribute = attributes[key.attribute("attr.name").as_string(id)];
    attribute.keys.insert(id);
    if (key.child("default")) attribute.fallback = trimmed(key.child("default").text().get());
  }
  return attributes;
}

// The first of `names` that there is, as spelled or else in other letter case.
const Attributes::value_type* find_attribute(const Attributes& attributes,
                                             std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto exact = attributes.find(std::string(name)); exact != attributes.end()) {
      return &*exact;
    }
    for (const auto& entry : attributes) {
      if (lowered(entry.first) == lowered(name)) return &entry;
    }
  }
  return nullptr;
}

class GraphmlReader {
 public:
  GraphmlReader(const std::filesystem::path& file, const GraphmlOptions& options)
      : file_(file), options_(options), text_(read_whole_file(file)), builder_({file}) {
    const pugi::xml_parse_result result = document_.load_buffer_inplace(text_.data(), text_.size());
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
      XmlPlace{file, result.offset}.fail(
          fmt::format("not valid XML ({}); is the file cut off?", lowered(result.description())));
    }
    root_ = document_.child("graphml");
    graph_ = root_.child("graph");
    if (!graph_) at(document_.document_element()).fail("expected <graphml> with a <graph> in it");
    const pugi::xml_node unsupported = root_.find_node([&](pugi::xml_node element) {
      const std::string_view name = element.name();
      return name == "hyperedge" || (name == "graph" && element != graph_);
    });
    if (unsupported) {
      at(unsupported)
          .fail("hyperedges, and a second or nested graph, cannot be read; save one plain graph");
    }
  }

  Source read() {
    const Geometry geometry = read_nodes();
    const auto* weight = weight_attribute();
    const auto edges = graph_.children("edge");
    const bool directed = std::any_of(edges.begin(), edges.end(),
                                      [&](pugi::xml_node edge) { return is_one_way(edge); });
    for (const pugi::xml_node edge : edges) {
      const NodeId from = node_named_by(edge, "source");
      const NodeId to = node_named_by(edge, "target");
      const Decimal cost = weight != nullptr ? weight_of(edge, *weight) : Decimal{1};
      builder_.add_arc(from, to, cost);
      if (directed && !is_one_way(edge)) builder_.add_arc(to, from, cost);
    }
    Source source = builder_.finish(directed, options_.geometry.value_or(geometry));
    source.effective["directed"] = directed ? "true" : "false";
    source.effective["weight"] = weight != nullptr ? weight->first : "none";
    source.notes.insert(source.notes.begin(),
                        fmt::format("{}; {}{}", what_was_read(source),
                                    weight != nullptr ? "weights from " + excerpt(weight->first)
                                                      : "every weight is 1",
                                    remark_));
    return source;
  }

 private:
  XmlPlace at(pugi::xml_node element) const { return {file_, element.offset_debug()}; }

  NodeId node_named_by(pugi::xml_node element, const char* attribute) {
    const std::string_view name = element.attribute(attribute).value();
    if (name.empty())
      at(element).fail(fmt::format("this <{}> needs '{}'", element.name(), attribute));
    if (!is_utf8(name)) at(element).fail("this line is not UTF-8 text; save the file as UTF-8");
    return builder_.node(name);
  }

  bool is_one_way(pugi::xml_node edge) const {
    if (options_.directed) return *options_.directed;
    if (const pugi::xml_attribute own = edge.attribute("directed")) return own.as_bool();
    const std::string usual =
        lowered(trimmed(graph_.attribute("edgedefault").as_string("undirected")));
    if (usual != "directed" && usual != "undirected") {
      at(graph_).fail("'edgedefault' must be directed or undirected, not " + excerpt(usual));
    }
    return usual == "directed";
  }

  // OSMnx keeps degrees or projected metres in x and y, and says which in 'crs'.
  bool crs_is_degrees() const {
    const Attributes attributes = attributes_for(root_, "graph");
    const auto* crs = find_attribute(attributes, {"crs"});
    const std::string text = crs != nullptr ? lowered(crs->second.of(graph_)) : "";
    return text.find("epsg:4326") != std::string::npos || text.find("longlat") != std::string::npos;
  }

  Geometry read_nodes() {
    const Attributes attributes = attributes_for(root_, "node");
    const auto* x = find_attribute(attributes, {"x", "lon", "lng", "longitude"});
    const auto* y = find_attribute(attributes, {"y", "lat", "latitude"});
    std::size_t placed = 0;
    for (const pugi::xml_node element : graph_.children("node")) {
      const std::size_t known = builder_.node_count();
      const NodeId node = node_named_by(element, "id");
      if (node < known) {
        at(element).fail("a second node has the id " + excerpt(element.attribute("id").value()));
      }
      if (x == nullptr || y == nullptr) continue;
      const std::string_view across = x->second.of(element);
      const std::string_view up = y->second.of(element);
      if (across.empty() || up.empty()) continue;
      builder_.place(node, {parse_coordinate(across, at(element)).value(),
                            parse_coordinate(up, at(element)).value()});
      ++placed;
    }
    if (placed > 0 && placed < builder_.node_count()) {
      builder_.forget_points();
      remark_ = fmt::format("; dropped the coordinates, which only {} of the nodes have", placed);
    }
    const bool degrees = x != nullptr && (lowered(x->first) != "x" || crs_is_degrees());
    return degrees ? Geometry::geographic : Geometry::plane;
  }

  // Null when every weight is 1.
  const Attributes::value_type* weight_attribute() {
    edge_attributes_ = attributes_for(root_, "edge");
    if (options_.weight == "none" || (!options_.weight && edge_attributes_.empty())) return nullptr;
    const auto* found = options_.weight ? find_attribute(edge_attributes_, {*options_.weight})
                                        : find_attribute(edge_attributes_, {"weight", "length"});
    if (found != nullptr) return found;
    std::string choices;
    for (const auto& [name, attribute] : edge_attributes_) choices += excerpt(name) + ", ";
    at(graph_).fail(
        fmt::format("edges have no attribute {}; set 'weight' to {}'none' for weights of 1",
                    excerpt(options_.weight.value_or("weight")),
                    choices.empty() ? "" : "one of " + choices + "or to "));
  }

  Decimal weight_of(pugi::xml_node edge, const Attributes::value_type& weight) const {
    const std::string_view text = weight.second.of(edge);
    if (text.empty()) {
      at(edge).fail(
          fmt::format("this edge has no {}; give it one, or name another attribute with "
                      "'weight'",
                      excerpt(weight.first)));
    }
    return parse_weight(text, at(edge));
  }

  const std::filesystem::path& file_;
  const GraphmlOptions& options_;
  std::string text_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  pugi::xml_node graph_;
  Attributes edge_attributes_;
  NetworkBuilder builder_;
  std::string remark_;
};

}  // namespace

Source read_graphml(const std::filesystem::path& file, const GraphmlOptions& options) {
  return GraphmlReader(file, options).read();
}

}  // namespace pathlab::detail
