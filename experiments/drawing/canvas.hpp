#pragma once

#include <functional>
#include <optional>
#include <span>

#include <pathlab/algorithms/search/recorder.hpp>
#include <pathlab/experiments/drawing/projections.hpp>
#include <pathlab/experiments/problem/problem.hpp>
#include <pathlab/experiments/store/records.hpp>

// This folder places nodes on a page: as pixels for the report, and as positions for the explorer.
namespace pathlab::detail {

// Paints the region that a search explores, over the rest of the graph. To draw several searches,
// copy a canvas that has not yet listened to one.
class Canvas final : public Listener {
 public:
  // A fairly long query that has a path. All shards choose the same. Absent without coordinates,
  // or if `is_wanted` is given and takes none.
  static std::optional<std::uint32_t> telling_query(
      const Problem& problem, const std::function<bool(std::uint32_t)>& has_path,
      const std::function<bool(std::uint32_t)>& is_wanted = {});

  // The problem must have coordinates.
  explicit Canvas(const Problem& problem);

  void expanded(Side side, NodeId node, Cost g, Bound bound) override;
  Picture finish(std::uint32_t query, std::span<const NodeId> path);

  // For an ErrorMap, with the problem's own numbers: colours each node by its accuracy.
  void shade(std::span<const double> accuracies);
  std::vector<Point> pixels_of(std::span<const NodeId> nodes) const;

 private:
  Point pixel_of(NodeId node) const;
  // Draws so much of each of the node's arcs.
  void paint(NodeId node, Side side, Picture::Pixel colour, double reach = 1);

  const Problem* problem_;
  const Instance* instance_;
  Point origin_;
  Point scale_;
  int pen_radius_ = 0;                      // in pixels
  std::vector<std::uint8_t> shades_;        // by cell, on a map with costs
  std::vector<std::size_t> thin_walls_;     // pixels
  std::optional<Projections> projections_;  // of voxels, which these draw
  Picture picture_;
};

}  // namespace pathlab::detail
