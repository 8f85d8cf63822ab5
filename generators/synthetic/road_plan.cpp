#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <pathlab/generators/synthetic/road_plan.hpp>
#include <pathlab/generators/synthetic/towns.hpp>

namespace pathlab::detail {
namespace {

constexpr double town_share = 0.72;  // of the nodes, before quarters give way to each other
constexpr double country_step = 3 * block_length;  // between the points of a road
constexpr double motorway_step = 10 * block_length;
constexpr double clearance = 0.55 * block_length;  // between a street corner and anything else

class RoadPlanner {
 public:
  RoadPlanner(std::size_t nodes, Random& random)
      : nodes_(nodes),
        random_(random),
        land_(nodes),
        towns_(found_towns(static_cast<std::size_t>(town_share * nodes), land_, random)),
        quarters_(towns_.centres) {
    // The index of the roads' points reads them while more are added.
    plan_.points.reserve(nodes);
  }

  RoadPlan plan() && {
    lay_network(towns_.centres, RoadClass::main_road);
    lay_network(towns_.cities, RoadClass::motorway);
    PointIndex roads(plan_.points);
    for (const Point& point : plan_.points) land_.take(point, 0);
    for (NodeId quarter = 0; quarter < towns_.centres.size(); ++quarter) lay_out(quarter, roads);
    for (const Point& farm : land_.scatter(room(), random_)) add(farm, RoadClass::street);
    if (room() > 0) throw std::logic_error("the road generator ran out of land");
    return std::move(plan_);
  }

 private:
  std::size_t room() const { return nodes_ - plan_.points.size(); }

  NodeId add(Point point, RoadClass road_class) {
    const auto inside = [&](double value) {
      return std::floor(std::clamp(value, 0.0, land_.side()));
    };
    plan_.points.push_back({inside(point.x), inside(point.y)});
    plan_.classes.push_back(road_class);
    return static_cast<NodeId>(plan_.points.size() - 1);
  }

  void lay_network(const std::vector<Point>& places, RoadClass road_class) {
    const auto first = static_cast<NodeId>(plan_.points.size());
    // Motorways meet a little way from the middle of a city.
    const double offset = road_class == RoadClass::motorway ? 2 * block_length : 0;
    for (const Point& place : places) add({place.x + offset, place.y + offset}, road_class);
    PointIndex index(places);
    for_each_natural_link(places, index, 0.5, {}, [&](NodeId from, NodeId to) {
      lay_road(first + from, first + to, road_class);
    });
  }

  // A gentle C or S curve, with its points closer together in towns.
  void lay_road(NodeId from, NodeId to, RoadClass road_class) {
    const Point start = plan_.points[from];
    const Point span{plan_.points[to].x - start.x, plan_.points[to].y - start.y};
    const double length = std::sqrt(squared_distance(span, {}));
    const double early_bend = random_.between(-0.4, 0.4);
    const double late_bend = random_.between(-0.4, 0.4);
    NodeId last = from;
    for (double gone = 0; room() > 0;) {
      const double step = road_class == RoadClass::motorway   ? motorway_step
                          : land_.is_free(plan_.points[last]) ? country_step
                                                              : 1.1 * block_length;
      gone += step;
      if (gone + step / 2 > length) break;
      const double along = gone / length;
      const double aside = along * (1 - along) * (early_bend * (1 - along) + late_bend * along);
      const NodeId next = add(
          {start.x + along * span.x - aside * span.y, start.y + along * span.y + aside * span.x},
          road_class);
      plan_.roads.push_back({last, next, road_class});
      last = next;
    }
    plan_.roads.push_back({last, to, road_class});
  }

  // Whether a street corner keeps clear of the border with the next quarter.
  bool lies_in(NodeId quarter, Point corner) {
    const std::span<const Neighbour> near = quarters_.nearest(corner, 2);
    return near[0].node == quarter &&
           (near.size() == 1 ||
            std::sqrt(near[1].squared_distance) > std::sqrt(near[0].squared_distance) + clearance);
  }

  // Street corners on a turned and bent lattice, with a ragged edge.
  void lay_out(NodeId quarter, PointIndex& roads) {
    const Point centre = towns_.centres[quarter];
    const double radius = towns_.radii[quarter];
    const Point axis = random_direction(random_);
    const double stretch = random_.between(1, 1.25);
    const double bend = random_.between(-0.25, 0.25) / radius;
    const int reach = static_cast<int>(1.5 * radius / block_length);
    const auto jitter = [&] { return random_.between(-0.06, 0.06); };
    for (int row = -reach; row <= reach; ++row) {
      for (int column = -reach; column <= reach && room() > 0; ++column) {
        const double along = (column + jitter()) * block_length / stretch;
        const double aside = (row + jitter()) * block_length * stretch + bend * along * along;
        const Point corner{centre.x + along * axis.x - aside * axis.y,
                           centre.y + along * axis.y + aside * axis.x};
        const double edge = radius * random_.between(0.9, 1.2);
        if (squared_distance(corner, centre) < edge * edge && land_.contains(corner) &&
            lies_in(quarter, corner) && roads.within(corner, clearance).empty()) {
          add(corner, RoadClass::street);
        }
      }
    }
  }

  std::size_t nodes_;
  Random& random_;
  Land land_;
  Towns towns_;
  PointIndex quarters_;
  RoadPlan plan_;
};

}  // namespace

RoadPlan plan_roads(std::size_t nodes, Random& random) { return RoadPlanner(nodes, random).plan(); }

void for_each_natural_link(std::span<const Point> points, PointIndex& index, double leniency,
                           const PointIndex::Filter& allowed,
                           const std::function<void(NodeId, NodeId)>& visit) {
  constexpr std::size_t candidates = 8;
  // A point between two others is nearer to each than they are to each other.
  index.for_each_near_pair(candidates, allowed, [&](NodeId node, std::span<const Neighbour> near) {
    const Neighbour far = near.back();
    const auto lies_between = [&](const Neighbour& third) {
      const double onward = squared_distance(points[third.node], points[far.node]);
      const auto [shorter, longer] = std::minmax(third.squared_distance, onward);
      return longer + leniency * shorter < far.squared_distance;
    };
    if (std::ranges::none_of(near, lies_between)) visit(node, far.node);
  });
}

}  // namespace pathlab::detail
