#pragma once

#include <pathlab/generators/formats/attributed/edges.hpp>

// This folder reads the formats whose nodes and edges carry named attributes, such as GraphML and
// GML. Each reader collects them, and they become weights and coordinates here, in one way for
// all.
namespace pathlab::detail {

// Gathers a graph whose file lists its nodes, each with an id, and then edges between those ids.
class AttributedGraph {
 public:
  AttributedGraph(const std::string& file, const AttributeOptions& options, WeightCustoms customs,
                  const ErrorAt& error_at);

  // Takes its coordinates from x and y, lon and lat, or pos. A `label` is to be its name.
  void add_node(std::string_view id, const Attributes& attributes, std::size_t position,
                const Attribute* label = nullptr);
  // Refuses an id that no node has.
  NodeId listed_node(std::string_view id, std::size_t position) const;
  // Adds the node if it is new.
  NodeId node(std::string_view id, std::size_t position);
  AttributedEdges& edges() { return edges_; }

  // `directed` and `attributes` are what the file says of the graph as a whole.
  Source finish(bool directed, const Attributes& attributes);

 private:
  void place(NodeId node, const Attributes& attributes, std::size_t position);
  std::string name_by_labels(Network& network);

  AttributeOptions options_;
  ErrorAt error_at_;
  NetworkBuilder builder_;
  AttributedEdges edges_;
  std::string x_name_;  // of the attribute that placed the first node
  std::size_t placed_ = 0;
  std::vector<std::string> labels_;  // of the nodes that have one
};

}  // namespace pathlab::detail
