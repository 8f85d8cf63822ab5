#pragma once

#include <pathlab/generators/queries/listed.hpp>
#include <pathlab/generators/synthetic/point_index.hpp>

namespace pathlab::detail {

// Seen from above: in metres along the great circle, or else in the coordinates' own unit.
double distance_between(Point first, Point second, bool on_the_globe);

// Finds the nodes that points stand for. The source must outlive it.
class Snapper {
 public:
  explicit Snapper(const Source& source) : source_(source) {}

  // The nearest node, and of several the first. Throws an InputError if that is too far.
  NodeId snap(const NearPoint& near, const Location& where);
  // How far the points so far were from their nodes.
  std::vector<std::string> notes() const;

 private:
  struct Snapped {
    Point point;
    NodeId node;
    double distance;
  };

  void build_index(const Location& where);
  Point place_of(NodeId node) const;
  Point indexed(Point point) const;
  Snapped nearest(Point point);
  double reach_of(NodeId node) const;
  std::string length_text(double distance) const;
  std::string text_of(const Snapped& snapped) const;

  const Source& source_;
  bool on_the_globe_ = false;
  double diagonal_ = 0;  // of the box around a plane graph
  std::vector<double> longest_arcs_;
  std::vector<Point> points_;
  std::optional<PointIndex> index_;
  std::vector<Snapped> snapped_;
};

}  // namespace pathlab::detail
