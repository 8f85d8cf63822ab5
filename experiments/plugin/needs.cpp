#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/plugin/needs.hpp>

namespace pathlab::detail {

std::string unmet(Need need, const Instance& instance) {
  const bool is_space = instance.space() != nullptr;
  if (need == Need::nothing) return "";
  if (need == Need::backward)
    return instance.lazy() != nullptr ? instance.lazy()->traits().backward_lack : "";
  if (need == Need::any_angle)
    return instance.corners() != nullptr ? "" : "needs a grid with 'moves: any'";
  if (need == Need::grid && instance.corners() != nullptr)
    return "needs moves between cells, and this grid has 'moves: any'";
  if (instance.voxels() != nullptr) {
    const bool suits = need == Need::stored_arcs_or_voxels || need == Need::coordinates_or_voxels;
    return suits ? "" : "does not work on voxels";
  }
  if (need == Need::coordinates_or_voxels) need = Need::coordinates;
  if (const LazyProblem* lazy = instance.lazy()) {
    return fmt::format("{}, and this is {}",
                       need == Need::states ? "is for puzzles whose states are rows of numbers"
                                            : "needs a stored graph",
                       lazy->traits().noun);
  }
  if (need == Need::states) return is_space ? "" : "is for state spaces, and this graph is stored";
  if (is_space) return "needs a stored graph, and this is a state space";
  if (need == Need::grid && instance.grid() == nullptr)
    return "needs a grid, and this graph is not a grid";
  if (need == Need::coordinates && instance.grid() == nullptr && instance.points().empty())
    return "needs coordinates, and this graph has none";
  return "";
}

void require(Need need, const Instance& instance, const Options& options, std::string_view name) {
  if (const std::string lack = unmet(need, instance); !lack.empty())
    options.fail(name, fmt::format("'{}: {}' {}", name, options.text(name), lack));
}

}  // namespace pathlab::detail
