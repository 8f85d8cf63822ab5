#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <pathlab/generators/maps/cell_costs.hpp>

namespace pathlab::detail {

// What the YAML file of a ROS map says, and what the suite adds.
struct RosMap {
  enum class Mode { trinary, scale, raw };

  std::filesystem::path image;
  MapFrame frame;
  Mode mode = Mode::trinary;
  bool negate = false;
  double occupied_threshold = 0.65;
  double free_threshold = 0.196;
  bool unknown_is_open = false;
  double radius = 0;  // of the robot, in metres
};

// Whether a YAML file is such a map, and so not a suite.
bool is_ros_map(const std::filesystem::path& file);

// Its costs are in metres.
Source read_ros_map(const RosMap& ros, const GridRules& rules);

// Null unless the source is such a map.
const GridMap* map_in_metres(const Source& source);
// No coordinate on the map is larger, so the error in their last bits is in proportion to this.
double coordinate_bound(const GridMap& map);
// Where a node is: at its cell's centre, or under any angle at its top left corner.
Point exact_place_in_metres(const GridMap& map, NodeId node);
// The same to the micrometre, for people to read.
Point place_in_metres(const GridMap& map, NodeId node);
// Where a path starts, turns and ends, in the map's frame.
std::string turns_text(const GridMap& map, std::span<const NodeId> path);

// Blocks each cell on whose centre a disc would overlap a blocked cell, or perhaps the map's edge.
// The radius is in cells, and does not change the time that this takes.
void keep_clear(GridMap& map, double radius, bool of_edge);

}  // namespace pathlab::detail
