#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include <pathlab/algorithms/kit/priority.hpp>
#include <pathlab/algorithms/voxels/voxel_distance.hpp>
#include <pathlab/algorithms/voxels/voxel_grid.hpp>

namespace pathlab::detail {

// By how much each move among voxels raises the key, as KeySteps says it for a grid. There are a
// few dozen amounts. Which one a move takes depends on the voxel's bearing from the goal: its side
// on each axis, and which of its three distances are longer than which, by one or by more.
class VoxelKeySteps {
 public:
  using Lanes = std::array<std::uint8_t, VoxelGrid::most_moves>;  // by move: an index into steps()

  VoxelKeySteps(int moves, const VoxelDistance& h, const LinearPriority& f)
      : moves_(moves), h_(h), f_(f) {
    // Turned and mirrored, every bearing occurs within five voxels.
    for (int x = 0; x <= 5; ++x) {
      for (int y = std::max(0, x - 2); y <= x; ++y) {
        for (int z = std::max(0, y - 2); z <= y; ++z) {
          for (int move = 0; move < moves; ++move) add(step_at({x, y, z}, move));
        }
      }
    }
  }

  // In rising order, and always including 0. A negative step means that keys can fall.
  const std::vector<Key>& steps() const { return steps_; }

  // Most searches meet few bearings, so each is worked out when it is first met.
  const Lanes& lanes_at(const Voxel& from_goal) {
    std::uint16_t& known = known_[bearing(from_goal)];
    if (known == 0) [[unlikely]] {
      known = learn(from_goal);
    }
    return lanes_[known - 1];
  }

 private:
  static constexpr std::size_t bearings = std::size_t{15} * 15 * 15;

  static std::size_t bearing(const Voxel& offset) {
    std::int64_t number = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const std::int64_t along = offset[axis];
      const std::int64_t excess = std::abs(along) - std::abs(offset[(axis + 1) % 3]);
      const std::int64_t lean = std::min<std::int64_t>(std::max<std::int64_t>(excess, -2), 2) + 2;
      number = 15 * number + 3 * lean + int{along > 0} + int{along >= 0};
    }
    return static_cast<std::size_t>(number);
  }

  Key step_at(const Voxel& from, int move) const {
    const auto [x, y, z] = VoxelGrid::step_of(move);
    return f_(VoxelGrid::cost_of(move),
              h_.across({from[0] + x, from[1] + y, from[2] + z}) - h_.across(from));
  }

  void add(Key step) {
    const auto place = std::ranges::lower_bound(steps_, step);
    if (place == steps_.end() || *place != step) steps_.insert(place, step);
  }

  [[gnu::noinline]] std::uint16_t learn(const Voxel& from_goal) {
    Lanes& lanes = lanes_.emplace_back();
    for (int move = 0; move < moves_; ++move) {
      lanes[move] = static_cast<std::uint8_t>(
          std::ranges::lower_bound(steps_, step_at(from_goal, move)) - steps_.begin());
    }
    return static_cast<std::uint16_t>(lanes_.size());
  }

  int moves_;
  VoxelDistance h_;
  LinearPriority f_;
  std::vector<Key> steps_{0};
  std::array<std::uint16_t, bearings> known_{};  // 0, or 1 more than an index into lanes_
  std::vector<Lanes> lanes_;
};

}  // namespace pathlab::detail
