#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include <pathlab/algorithms/any_angle/anya.hpp>
#include <pathlab/algorithms/any_angle/corner_landmarks.hpp>

namespace pathlab {

// An index for shortest any-angle paths: the corners at which such paths turn, the segments between
// them, and landmarks. Any number of threads may search it, each with a VisibilitySearch.
class VisibilityGraph {
 public:
  static constexpr std::size_t default_most_bytes = std::size_t{256} << 20;

  // If edges and landmarks would take more than `most_bytes`, only the packed map is kept.
  explicit VisibilityGraph(const CornerMap& map, std::size_t most_bytes = default_most_bytes)
      : scanner_(std::make_shared<const detail::Scanner>(map)) {
    const std::size_t for_corners =
        scanner_->corners().count() *
        (detail::TautEdges::bytes_per_corner + detail::CornerLandmarks::bytes_per_corner);
    if (for_corners > most_bytes) return;
    edges_ = detail::TautEdges::find(*scanner_, (most_bytes - for_corners) / sizeof(NodeId));
    if (edges_) landmarks_.emplace(*scanner_, *edges_);
  }

  // False if the map was too cluttered. Queries are then answered by Anya.
  bool complete() const { return edges_.has_value(); }
  std::size_t bytes() const {
    return scanner_->bytes() + (complete() ? edges_->bytes() + landmarks_->bytes() : 0);
  }

 private:
  friend class VisibilitySearch;

  std::shared_ptr<const detail::Scanner> scanner_;
  std::optional<detail::TautEdges> edges_;
  std::optional<detail::CornerLandmarks> landmarks_;
};

// Scans for the corners that each end of the query sees, and joins them by A* along taut paths.
class VisibilitySearch {
 public:
  explicit VisibilitySearch(const VisibilityGraph& graph, const Limits& limits = {})
      : graph_(graph), scanner_(*graph.scanner_), limits_(limits), frontier_(scanner_) {
    if (!graph.complete()) fallback_.emplace(graph.scanner_, limits);
  }

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    if (!fallback_) return search(query, observer);
    observer.count("fallbacks");
    return fallback_->solve(query, observer);
  }

  // The packed map belongs to the graph.
  std::size_t workspace_bytes() const {
    if (fallback_) return fallback_->workspace_bytes() - scanner_.bytes();
    return frontier_.bytes() + sees_target_.bytes() + leads_to_target_.bytes() +
           detail::allocated_bytes(cones_, seen_);
  }
  static constexpr RecordSizes record_sizes() { return detail::TurnFrontier::record_sizes(); }

 private:
  [[gnu::flatten]] Answer search(Query query, auto& observer) {
    const detail::CornerLandmarks& landmarks = *graph_.landmarks_;
    frontier_.start(query, observer);
    const detail::Corner target = frontier_.place(frontier_.target());
    Budget budget(limits_);

    while (!frontier_.empty()) {
      const auto entry = frontier_.pop();
      if (frontier_.is_stale(entry)) continue;
      if (!budget.spend()) return {Outcome::limit};
      frontier_.close(entry, observer);
      const NodeId corner = entry.node;
      if (corner == frontier_.target()) return frontier_.answer();

      const detail::Corner from = frontier_.place(corner);
      const double g = frontier_.g(corner);
      const auto relax = [&](NodeId next) {
        const detail::Corner at = scanner_.corners()[next];
        const double length = g + length_between(from, at);
        observer.generated(forward, 1);
        if (!frontier_.improves(next, length)) return;
        const double h = std::max(length_between(at, target), landmarks.bound(next, aim_));
        frontier_.open(next, corner, length, h, observer);
      };
      const bool is_source = corner == frontier_.source();
      if (is_source ? scanner_.reaches(from, target) : sees_target_.get(corner)) {
        frontier_.open_target(corner, observer);
      } else if (is_source) {
        aim_at(target);
        scan(from);
        for (const NodeId next : seen_) {
          if (leads_to_target_.get(landmarks.part_of(next))) relax(next);
        }
      } else {
        graph_.edges_->for_each_beyond(corner, frontier_.turn(corner), relax);
      }
    }
    return {Outcome::unreachable};
  }

  void aim_at(detail::Corner target) {
    scan(target);
    sees_target_.clear();
    leads_to_target_.clear();
    for (const NodeId corner : seen_) {
      sees_target_.set(corner, true);
      leads_to_target_.set(graph_.landmarks_->part_of(corner), true);
    }
    aim_ = graph_.landmarks_->aim(target, seen_);
  }

  [[gnu::noinline, gnu::flatten]] void scan(detail::Corner from) {
    seen_.clear();
    const auto see = [&](NodeId corner) { seen_.push_back(corner); };
    scanner_.look_around(from, see, [&](const detail::Cone& cone) { cones_.push_back(cone); });
    scanner_.sweep_all(from, cones_, see);
  }

  detail::CornerLandmarks::Aim aim_;
  const VisibilityGraph& graph_;
  const detail::Scanner& scanner_;
  Limits limits_;
  detail::TurnFrontier frontier_;
  kit::NodeMap<bool> sees_target_;      // by corner
  kit::NodeMap<bool> leads_to_target_;  // by part of the graph
  std::vector<detail::Cone> cones_;
  std::vector<NodeId> seen_;
  std::optional<Anya> fallback_;
};

}  // namespace pathlab
