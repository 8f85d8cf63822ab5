#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/node_names.hpp>

namespace pathlab::detail {

void set_geometry(Source& source, Geometry geometry, const Location& where) {
  auto& network = std::get<Network>(source.graph);
  if (network.points.empty()) return;
  network.geometry = geometry;
  source.effective["geometry"] = geometry == Geometry::plane ? "plane" : "geographic";
  if (geometry == Geometry::plane) return;
  for (NodeId node = 0; node < network.points.size(); ++node) {
    const Point point = network.points[node];
    if (std::abs(point.x) <= 360 && std::abs(point.y) <= 90) continue;
    throw InputError(where, fmt::format("node {} lies at {}, {}, which is not a longitude and then "
                                        "a latitude; for other coordinates say 'geometry: plane'",
                                        excerpt(node_name(source, node)), point.x, point.y));
  }
}

std::string what_was_read(const Source& source) {
  const auto& network = std::get<Network>(source.graph);
  return fmt::format(
      "read {} and {}, with {} coordinates", counted(network.node_count, "node"),
      counted(network.arcs.size(), network.directed ? "directed arc" : "undirected edge"),
      network.points.empty() ? "no" : source.effective.at("geometry"));
}

void describe_file(Source& source, const Weighting& weighting) {
  source.effective["directed"] = std::get<Network>(source.graph).directed ? "true" : "false";
  source.effective["weight"] = weighting.name;
  source.notes.insert(source.notes.begin(), what_was_read(source) + "; " + weighting.note);
  note_near_twins(source);
}

NodeId NetworkBuilder::node(std::string_view name) {
  const auto number = static_cast<NodeId>(numbers_.size());
  const NodeId node = numbers_.try_emplace(std::string(name), number).first->second;
  if (numbers_.size() > node_limit) throw InputError(origin_, past_limit(node_limit, "nodes"));
  return node;
}

std::optional<NodeId> NetworkBuilder::find(std::string_view name) const {
  const auto found = numbers_.find(std::string(name));
  if (found == numbers_.end()) return std::nullopt;
  return found->second;
}

bool NetworkBuilder::place(NodeId node, Point point) {
  points_.resize(numbers_.size());
  if (!points_[node]) points_[node] = point;
  return points_[node] == point;
}

void NetworkBuilder::add_link(NodeId from, NodeId to, Decimal weight, bool one_way) {
  if (links_.size() == arc_limit) throw InputError(origin_, past_limit(arc_limit, "arcs"));
  links_.push_back({from, to, weight, one_way});
}

Source NetworkBuilder::finish(bool directed, Geometry geometry) {
  if (numbers_.empty()) throw InputError(origin_, "the graph has no nodes; give at least one edge");
  directed = directed || std::ranges::any_of(links_, &Link::one_way);
  for (const Link& link : std::exchange(links_, {})) {
    arcs_.add(link.from, link.to, link.weight);
    if (directed && !link.one_way) arcs_.add(link.to, link.from, link.weight);
  }
  Source source{.graph = Network{.node_count = numbers_.size(), .directed = directed}};
  auto& network = std::get<Network>(source.graph);
  network.names.resize(numbers_.size());
  for (const auto& [name, number] : numbers_) network.names[number] = name;
  if (!points_.empty()) points_.resize(numbers_.size());
  for (NodeId node = 0; node < points_.size(); ++node) {
    if (!points_[node]) {
      throw InputError(points_origin_,
                       fmt::format("node {} has no coordinates; give them for every node "
                                   "or for none",
                                   excerpt(network.names[node])));
    }
    network.points.push_back(*points_[node]);
  }
  set_geometry(source, geometry, points_origin_);
  arcs_.move_into(source);
  return source;
}

}  // namespace pathlab::detail
