#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/synthetic/small_map.hpp>

namespace pathlab::detail {

Source random_small_map(std::uint64_t seed, std::size_t most_cells, bool squeeze) {
  Random random(seed);
  // The larger of two draws, since the smallest maps reveal the fewest faults.
  const auto side = [&](std::size_t most) {
    const std::size_t first = random.below(most);
    return 1 + std::max<std::size_t>(first, random.below(most));
  };
  const std::size_t narrow = side(static_cast<std::size_t>(std::sqrt(most_cells)));
  const std::size_t wide = side(most_cells / narrow);
  GridMap map = random.chance(0.5) ? sized_map(wide, narrow) : sized_map(narrow, wide);
  map.cells.assign(wide * narrow, Cell::land);

  // Single cells make pinches and corners in line, and bars make walls to run along.
  const std::size_t longest = random.chance(0.5) ? 1 : 4;
  const std::size_t obstacles = random.below(map.cells.size() / (1 + longest) + 1);
  for (std::size_t obstacle = 0; obstacle < obstacles; ++obstacle) {
    const std::size_t step = random.chance(0.5) ? 1 : map.width;
    std::size_t cell = random.below(map.cells.size());
    for (std::size_t left = 1 + random.below(longest); left > 0 && cell < map.cells.size();
         --left) {
      map.cells[cell] = Cell::blocked;
      cell += step;
    }
  }
  map.cells[random.below(map.cells.size())] = Cell::land;
  apply_rules(map, {.any_angle = true, .squeeze = squeeze});

  std::vector<NodeId> open;
  for (NodeId cell = 0; cell < map.cells.size(); ++cell) {
    if (map.cells[cell] == Cell::land) open.push_back(cell);
  }
  Source source{.graph = std::move(map)};
  const auto open_cell = [&] { return open[random.below(open.size())]; };
  for (int query = 0; query < 5; ++query) source.queries.push_back({{open_cell(), open_cell()}});
  return source;
}

}  // namespace pathlab::detail
