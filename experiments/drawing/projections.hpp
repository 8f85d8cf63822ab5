#pragma once

#include <array>
#include <span>

#include <pathlab/algorithms/voxels/voxel_map.hpp>
#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

// Draws voxels as they are seen along each axis. The views are laid out as in a technical drawing:
// x and y at the top left, z and y beside that, and x and z below it. A pixel is darker the more
// blocked voxels lie behind it.
class Projections {
 public:
  // Sets the picture up, with nothing explored. The map must outlive this.
  Projections(const VoxelMap& map, double longest_side, Picture& picture);

  void paint(NodeId node, Picture::Pixel colour, Picture& picture) const;
  void trace(std::span<const NodeId> path, Picture& picture) const;

 private:
  // Each view's axes across and down.
  static constexpr std::array<std::array<int, 2>, 3> axes{{{0, 1}, {2, 1}, {0, 2}}};

  Point place_of(const Voxel& voxel, std::size_t view, const Picture& picture) const;
  std::size_t pixel_of(const Voxel& voxel, std::size_t view, const Picture& picture) const;
  void shade_obstacles(Picture& picture) const;

  const VoxelMap* map_;
  double scale_;
};

}  // namespace pathlab::detail
