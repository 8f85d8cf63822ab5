#pragma once

#include <algorithm>
#include <vector>

#include <pathlab/algorithms/any_angle/corner_landmarks.hpp>
#include <pathlab/algorithms/kit/node_map.hpp>

namespace pathlab::detail {

// Guides an IntervalSearch along a visibility graph. See ScanningGuide for the members.
//
// Landmarks give bounds only after a scan for all corners that see the target, which can cost more
// than the whole of an easy query. So a search begins with the straight line for its estimate, and
// scans only once it has spent about as much as the scan will.
class GraphGuide {
 public:
  GraphGuide(const Scanner& scanner, const TautEdges& edges, const CornerLandmarks& landmarks)
      : scanner_(scanner), edges_(edges), landmarks_(landmarks) {}

  void start(Corner target) {
    target_ = target;
    until_scan_ = expansions_before_scan;
  }

  bool sees_target(NodeId corner, Corner at) const {
    return scanned() ? sees_target_.get(corner) : scanner_.reaches(at, target_);
  }
  bool is_useful(NodeId corner) const {
    return !scanned() || leads_to_target_.get(landmarks_.part_of(corner));
  }
  double estimate(NodeId corner, Corner at) const {
    edges_.prefetch(corner);  // it is being opened, and may soon be expanded
    const double straight = length_between(at, target_);
    return scanned() ? std::max(straight, landmarks_.bound(corner, aim_)) : straight;
  }
  bool learns() {
    if (scanned() || --until_scan_ > 0) return false;
    scan();
    return true;
  }
  void go_on(NodeId corner, Corner /*at*/, const Turn& turn, auto&& see, auto&& /*cast*/) const {
    edges_.for_each_beyond(corner, turn, see);
  }

  std::size_t bytes() const {
    return sees_target_.bytes() + leads_to_target_.bytes() + allocated_bytes(cones_, seen_);
  }

 private:
  static constexpr int expansions_before_scan = 24;

  bool scanned() const { return until_scan_ == 0; }

  [[gnu::noinline, gnu::flatten]] void scan() {
    seen_.clear();
    const auto see = [&](NodeId corner) {
      seen_.push_back(corner);
      landmarks_.prefetch(corner);
    };
    scanner_.look_around(target_, see, [&](const Cone& cone) { cones_.push_back(cone); });
    scanner_.sweep_all(target_, cones_, see);
    sees_target_.clear();
    leads_to_target_.clear();
    for (const NodeId corner : seen_) {
      sees_target_.set(corner, true);
      leads_to_target_.set(landmarks_.part_of(corner), true);
    }
    aim_ = landmarks_.aim(target_, seen_);
  }

  CornerLandmarks::Aim aim_;
  const Scanner& scanner_;
  const TautEdges& edges_;
  const CornerLandmarks& landmarks_;
  Corner target_;
  int until_scan_ = 0;
  kit::NodeMap<bool> sees_target_;      // by corner
  kit::NodeMap<bool> leads_to_target_;  // by part of the graph
  std::vector<Cone> cones_;
  std::vector<NodeId> seen_;
};

}  // namespace pathlab::detail
