#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <pathlab/generators/formats/weighted_arcs.hpp>

// This folder reads and writes graph files, one format to a file. Readers of named nodes hand
// their edges to a NetworkBuilder, and all make weights exact through weighted_arcs.hpp.
namespace pathlab::detail {

// `place` is whatever is being read, and has a member fail(message) that throws.
Decimal parse_coordinate(std::string_view text, const auto& place) {
  const auto coordinate = parse_decimal(text);
  if (!coordinate || coordinate->value() < -1e18 || coordinate->value() > 1e18) {
    place.fail("a coordinate must be a number from -1e18 to 1e18, not " + excerpt(text));
  }
  return *coordinate;
}

// Sets the geometry of a network that has its points. Refuses impossible degrees.
void set_geometry(Source& source, Geometry geometry, const Location& where);
// "read 5 nodes and 7 directed arcs, with plane coordinates": the start of a file's note.
std::string what_was_read(const Source& source);

// Where a file's weights came from.
struct Weighting {
  std::string name;  // of a column or an attribute, or "none"
  std::string note;
};

// Gives a network its first note, and records the weight and direction that were left to its file.
// Otherwise two entries that differ only in those would look alike in the results.
void describe_file(Source& source, const Weighting& weighting);

// Gathers a network whose nodes have names. They are numbered in the order of first mention.
class NetworkBuilder {
 public:
  // `origin` is the place that errors about the whole graph name.
  explicit NetworkBuilder(const Location& origin) : origin_(origin), arcs_(origin) {}

  // Adds the node if it is new.
  NodeId node(std::string_view name);
  std::size_t node_count() const { return numbers_.size(); }
  std::optional<NodeId> find(std::string_view name) const;
  // False, and no change, if the node already lies elsewhere.
  bool place(NodeId node, Point point);
  bool has_points() const { return !points_.empty(); }
  // Where errors about the coordinates point, if not at the origin.
  void take_points_from(const Location& where) { points_origin_ = where; }
  void forget_points() { points_.clear(); }
  void add_arc(NodeId from, NodeId to, Decimal weight) { arcs_.add(from, to, weight); }
  // In place of add_arc, for files that give each link a direction of its own.
  void add_link(NodeId from, NodeId to, Decimal weight, bool one_way);

  // One link that is one-way makes the graph directed, and each two-way link two arcs. Refuses a
  // graph without nodes, and one in which only some have coordinates.
  Source finish(bool directed, Geometry geometry);

 private:
  struct Link {
    NodeId from;
    NodeId to;
    Decimal weight;
    bool one_way;
  };

  Location origin_;
  Location points_origin_ = origin_;
  std::unordered_map<std::string, NodeId> numbers_;
  std::vector<std::optional<Point>> points_;
  std::vector<Link> links_;
  WeightedArcs arcs_;
};

}  // namespace pathlab::detail
