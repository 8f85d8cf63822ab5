#include <algorithm>
#include <cmath>

#include <pathlab/experiments/drawing/projections.hpp>

namespace pathlab::detail {

Projections::Projections(const VoxelMap& map, double longest_side, Picture& picture) : map_(&map) {
  const Voxel& size = map.size();
  const auto longest = static_cast<double>(std::max(size[0], size[1]) + size[2]);
  // A pixel covers a whole number of voxels, or stripes would show.
  scale_ = 1 / std::ceil(longest / longest_side);
  const auto pixels = [&](int axis) {
    return std::floor((static_cast<double>(size[axis]) - 0.5) * scale_) + 1;
  };
  const double gap = std::ceil(longest * scale_ / 16);
  const std::array<Point, 3> corners{{{0, 0}, {pixels(0) + gap, 0}, {0, pixels(1) + gap}}};
  picture.width = static_cast<std::uint32_t>(corners[1].x + pixels(2));
  picture.height = static_cast<std::uint32_t>(corners[2].y + pixels(2));
  picture.pixels.assign(std::size_t{picture.width} * picture.height, Picture::blank);
  for (std::size_t view = 0; view < axes.size(); ++view) {
    const auto [across, down] = axes[view];
    const Point corner = corners[view];
    picture.views.push_back(
        {{"xyz"[across]}, {"xyz"[down]}, corner, {pixels(across), pixels(down)}});
    for (int row = 0; row < pixels(down); ++row) {
      const auto first = static_cast<std::size_t>((corner.y + row) * picture.width + corner.x);
      std::fill_n(&picture.pixels[first], static_cast<int>(pixels(across)), Picture::unexplored);
    }
  }
  shade_obstacles(picture);
}

// A single blocked voxel shows, and the most that lie behind any pixel get the darkest shade.
void Projections::shade_obstacles(Picture& picture) const {
  std::vector<std::uint32_t> blocked(picture.pixels.size());
  map_->for_each_blocked([&](const Voxel& voxel) {
    for (std::size_t view = 0; view < axes.size(); ++view)
      ++blocked[pixel_of(voxel, view, picture)];
  });
  const double most = std::ranges::max(blocked);
  for (std::size_t pixel = 0; pixel < blocked.size(); ++pixel) {
    if (blocked[pixel] == 0) continue;
    const int shade = 2 + static_cast<int>((Picture::shades - 3) * blocked[pixel] / most);
    picture.pixels[pixel] =
        static_cast<Picture::Pixel>(Picture::unexplored + Picture::shade_step * shade);
  }
}

void Projections::paint(NodeId node, Picture::Pixel colour, Picture& picture) const {
  const Voxel voxel = map_->layout().position(node);
  if (!map_->layout().contains(voxel)) return;
  for (std::size_t view = 0; view < axes.size(); ++view) {
    Picture::Pixel& pixel = picture.pixels[pixel_of(voxel, view, picture)];
    pixel = static_cast<Picture::Pixel>(pixel - pixel % Picture::shade_step + colour);
  }
}

void Projections::trace(std::span<const NodeId> path, Picture& picture) const {
  for (std::size_t view = 0; view < axes.size(); ++view) {
    for (const NodeId node : path) {
      const Point place = place_of(map_->layout().position(node), view, picture);
      picture.views[view].path.push_back({place.x - 0.5, place.y - 0.5});
    }
  }
}

// Of the voxel's centre, from the picture's top left corner.
Point Projections::place_of(const Voxel& voxel, std::size_t view, const Picture& picture) const {
  const Point corner = picture.views[view].corner;
  const auto along = [&](int axis) { return (static_cast<double>(voxel[axis]) + 0.5) * scale_; };
  return {corner.x + along(axes[view][0]), corner.y + along(axes[view][1])};
}

std::size_t Projections::pixel_of(const Voxel& voxel, std::size_t view,
                                  const Picture& picture) const {
  const Point place = place_of(voxel, view, picture);
  return static_cast<std::size_t>(place.y) * picture.width + static_cast<std::size_t>(place.x);
}

}  // namespace pathlab::detail
