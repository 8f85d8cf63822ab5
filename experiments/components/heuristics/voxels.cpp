#include <algorithm>

#include <pathlab/algorithms/voxels/voxel_distance.hpp>
#include <pathlab/algorithms/voxels/voxel_grid.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/instance/instance.hpp>

namespace pathlab::detail {
namespace {

// What the first, second and third axis of a move add to its cost under a norm.
std::array<Cost, 3> voxel_extras(std::string_view norm) {
  const auto [one, two, three] = voxel_steps;
  if (norm == "manhattan") return {one, one, one};
  if (norm == "chebyshev") return {one, 0, 0};
  return {one, two - one, three - two};
}

}  // namespace

HeuristicPlan plan_voxel_distance(const Instance& instance, Options& options) {
  const VoxelMap& map = instance.voxels()->map();
  if (options.text("scale") == "auto") options.set("scale", "1");
  const double scale = options.number("scale");
  const auto [width, height, depth] = map.size();
  const double largest = scale * static_cast<double>(voxel_steps[0] * (width + height + depth));
  if (largest >= static_cast<double>(cost_limit))
    options.fail("scale", "this heuristic's estimates could overflow; scale it down");
  HeuristicPlan plan{.largest = static_cast<Cost>(largest), .is_formula = true};

  if (options.text("type") == "euclidean") {
    // The margin covers diagonal moves that cost a hair less than their length.
    const VoxelLine line(map.layout(), scale * static_cast<double>(voxel_steps[0]) * (1 - 1e-9));
    plan.guarantee = scale <= 1 ? Guarantee::consistent : Guarantee::none;
    plan.build = [line] { return line; };
    return plan;
  }
  const std::array<Cost, 3> extras = voxel_extras(options.text("type"));
  std::array<Cost, 3> steps{};
  plan.guarantee = Guarantee::consistent;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    steps[axis] = (axis == 0 ? 0 : steps[axis - 1]) +
                  static_cast<Cost>(scale * static_cast<double>(extras[axis]));
    const bool is_move = axis == 0 || map.moves() == 26;
    if (is_move && steps[axis] > voxel_steps[axis]) plan.guarantee = Guarantee::none;
  }
  plan.build = [distance = VoxelDistance(map.layout(), steps)] { return distance; };
  return plan;
}

HeuristicPlan moves_among_voxels(const Instance& instance) {
  Options options;
  options.set("type", instance.voxels()->map().moves() == 6 ? "manhattan" : "chebyshev");
  options.set("scale", "1");
  HeuristicPlan plan = plan_voxel_distance(instance, options);
  plan.guarantee = Guarantee::none;
  return plan;
}

}  // namespace pathlab::detail
