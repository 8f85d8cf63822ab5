#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include <pathlab/algorithms/any_angle/graph_guide.hpp>
#include <pathlab/algorithms/any_angle/interval_search.hpp>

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

// Casts intervals from the source as Anya does, and goes on from each corner along the graph's
// edges.
class VisibilitySearch {
 public:
  explicit VisibilitySearch(const VisibilityGraph& graph, const Limits& limits = {})
      : scanner_(*graph.scanner_), search_(scanner_, limits) {
    if (graph.complete()) guide_.emplace(scanner_, *graph.edges_, *graph.landmarks_);
  }

  template <class Observer = Unobserved>
  Answer solve(Query query, Observer&& observer = {}) {
    const detail::Corner target = detail::corner_at(scanner_.map(), query.target);
    if (guide_) {
      guide_->start(target);
      return search_.solve(query, *guide_, observer);
    }
    observer.count("fallbacks");
    detail::ScanningGuide anya{scanner_, target};
    return search_.solve(query, anya, observer);
  }

  std::size_t workspace_bytes() const { return search_.bytes() + (guide_ ? guide_->bytes() : 0); }
  static constexpr RecordSizes record_sizes() { return detail::TurnFrontier::record_sizes(); }

 private:
  const detail::Scanner& scanner_;
  detail::IntervalSearch search_;
  std::optional<detail::GraphGuide> guide_;
};

}  // namespace pathlab
