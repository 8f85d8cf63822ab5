#pragma once

#include <optional>
#include <span>

#include <pathlab/algorithms/search/recorder.hpp>
#include <pathlab/experiments/store/records.hpp>
#include <pathlab/experiments/suite/instance.hpp>
#include <pathlab/experiments/verify/oracle.hpp>

namespace pathlab::detail {

// Paints the region that a search explores, over the rest of the graph. A copy is a clean sheet as
// long as the original has not listened to a search.
class Canvas final : public Listener {
 public:
  static bool can_draw(const Instance& instance);
  // A fairly long query that has a path. All shards choose the same.
  static std::optional<std::uint32_t> telling_query(const Instance& instance, Oracle& oracle);

  explicit Canvas(const Instance& instance);

  void expanded(Side side, NodeId node, Cost g, Bound bound) override;
  Picture finish(std::uint32_t query, std::span<const NodeId> path);

 private:
  Point pixel_of(NodeId node) const;
  void paint(NodeId node, Side side, Picture::Pixel colour);

  const Instance* instance_;
  Point origin_;
  Point scale_;
  Picture picture_;
};

}  // namespace pathlab::detail
