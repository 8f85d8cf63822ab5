#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <pathlab/generators/random.hpp>
#include <pathlab/generators/synthetic/point_index.hpp>

// The first half of the road generator: where the junctions are, and the roads between towns.
namespace pathlab::detail {

enum class RoadClass : std::uint8_t { street, main_road, motorway };

struct Road {
  NodeId from;
  NodeId to;
  RoadClass road_class = RoadClass::street;
  bool one_way = false;
};

struct RoadPlan {
  std::vector<Point> points;
  std::vector<RoadClass> classes;  // of the best road through each point
  std::vector<Road> roads;
};

// Exactly `nodes` points, with the main roads and motorways but no streets or ramps yet.
RoadPlan plan_roads(std::size_t nodes, Random& random);

// Joins near points that have no third between them, so that no two links cross. With a
// `leniency` of 0 that is the relative neighbourhood graph, and with 1 the denser Gabriel graph.
void for_each_natural_link(std::span<const Point> points, PointIndex& index, double leniency,
                           const PointIndex::Filter& allowed,
                           const std::function<void(NodeId, NodeId)>& visit);

}  // namespace pathlab::detail
