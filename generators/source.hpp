#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <pathlab/algorithms/graph/grid_map.hpp>
#include <pathlab/algorithms/graph/types.hpp>

// Where graphs come from. A generator in synthetic/ or a reader in formats/ makes a Source: a
// graph as the user knows it, with their names and numbers. queries/ picks the pairs to search.
// Nothing here searches for an experiment, or knows about suites.
namespace pathlab {

class VoxelMap;

// Geographic points are longitude (x) and latitude (y) in degrees.
enum class Geometry { plane, geographic };

// A graph as its generator or file gives it, before any renumbering or packing.
struct Network {
  std::size_t node_count = 0;
  std::vector<Arc> arcs;  // an undirected edge is listed once
  bool directed = false;
  Cost unit = 1;              // an arc's cost is the user's weight times this
  std::vector<Point> points;  // empty, or one for each node
  Geometry geometry = Geometry::plane;
  std::vector<std::string> names;  // empty: nodes are named by number, from first_number
  std::int64_t first_number = 1;
  // 0 if costs are exact. Otherwise weights were rounded to the nearest multiple of 1 / this.
  Cost rounded_unit = 0;
  // Where the ways on from a node depend on the way in, as at a turn restriction, it has copies
  // with its name and point. They are the last nodes, and this lists their originals, in rising
  // order. A route starts at an original, and ends at the last copy, which all ways in lead to.
  std::vector<NodeId> originals;
};

// A query in the source's node numbers, with what its origin says about it.
struct SourceQuery {
  Query ends;
  std::optional<int> rank;  // the target is the 2^rank-th node that Dijkstra's search settles
  std::optional<double> listed_cost;  // in the user's units; absent where it says nothing
  double listed_tolerance = 0;
  std::optional<int> bucket;  // a scenario's class of difficulty
};

struct Source {
  std::variant<Network, GridMap> graph;
  std::vector<SourceQuery> queries;  // its own, used unless the graph's entry asks for others
  // Empty, or its own admissible heuristic toward the target of its first query, in the
  // graph's unit. `heuristic: auto` takes it.
  std::vector<Cost> estimates;
  NodeId estimates_target = no_node;  // remembers that target when the queries are replaced
  // The values of options that were left to the source; empty text for one that had no effect.
  std::map<std::string, std::string> effective;
  std::vector<std::string> notes;  // what was read, dropped or rounded
  std::string map_name;  // a .map file's name, which picks its rows in a scenario of many maps
  std::vector<std::string> removed;  // the nodes that `component: largest` took away
  // Empty, or why the rounded weights are refused unless the graph's entry says `round: true`.
  std::string coarse_rounding;
  // For a map that was read from an array: that array as a .npy file, for outside programs.
  std::string array;
  std::shared_ptr<const VoxelMap> voxels;  // in place of `graph`, for that kind of problem
};

}  // namespace pathlab
