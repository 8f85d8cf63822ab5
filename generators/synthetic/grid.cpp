#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/generators/disjoint_sets.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/synthetic/grid.hpp>

namespace pathlab::detail {
namespace {

struct Rectangle {
  std::uint32_t left, top, width, height;
};

void paint(GridMap& map, Rectangle area, Cell kind) {
  for (std::uint32_t y = area.top; y < area.top + area.height; ++y) {
    std::fill_n(map.cells.begin() + y * map.width + area.left, area.width, kind);
  }
}

void scatter_obstacles(GridMap& map, double share, Random& random) {
  const std::size_t count = std::llround(share * static_cast<double>(map.cells.size()));
  random.choose(count, map.cells.size(),
                [&](std::size_t cell) { map.cells[cell] = Cell::blocked; });
}

// Square chambers with walls one cell thick between them, numbered row by row. Those at the right
// and bottom edges take what space is left, so the map has no dead margin.
class Chambers {
 public:
  Chambers(GridMap& map, std::uint32_t side)
      : map_(map), pitch_(side + 1), columns_(fitting(map.width)), rows_(fitting(map.height)) {
    paint(map, {0, 0, map.width, map.height}, Cell::blocked);
    for (NodeId chamber = 0; chamber < count(); ++chamber) paint(map, floor(chamber), Cell::land);
  }

  NodeId count() const { return columns_ * rows_; }

  void for_each_neighbour(NodeId chamber, const auto& visit) const {
    if (chamber % columns_ > 0) visit(chamber - 1);
    if (chamber % columns_ + 1 < columns_) visit(chamber + 1);
    if (chamber >= columns_) visit(chamber - columns_);
    if (chamber + columns_ < count()) visit(chamber + columns_);
  }

  Rectangle wall_between(NodeId one, NodeId other) const {
    const Rectangle first = floor(std::min(one, other));
    if (one / columns_ == other / columns_) {
      return {first.left + first.width, first.top, 1, first.height};
    }
    return {first.left, first.top + first.height, first.width, 1};
  }

 private:
  std::uint32_t fitting(std::uint32_t cells) const { return std::max(1U, (cells + 1) / pitch_); }

  Rectangle floor(NodeId chamber) const {
    const std::uint32_t column = chamber % columns_;
    const std::uint32_t row = chamber / columns_;
    return {column * pitch_, row * pitch_,
            column + 1 == columns_ ? map_.width - column * pitch_ : pitch_ - 1,
            row + 1 == rows_ ? map_.height - row * pitch_ : pitch_ - 1};
  }

  const GridMap& map_;
  std::uint32_t pitch_;
  std::uint32_t columns_;
  std::uint32_t rows_;
};

// A random depth-first walk, which leaves one route between any two chambers.
void carve_maze(GridMap& map, std::uint32_t corridor, Random& random) {
  const Chambers chambers(map, corridor);
  std::vector<bool> visited(chambers.count());
  std::vector<NodeId> path{static_cast<NodeId>(random.below(chambers.count()))};
  std::vector<NodeId> choices;
  while (!path.empty()) {
    const NodeId here = path.back();
    visited[here] = true;
    choices.clear();
    chambers.for_each_neighbour(here, [&](NodeId next) {
      if (!visited[next]) choices.push_back(next);
    });
    if (choices.empty()) {
      path.pop_back();
    } else {
      path.push_back(choices[random.below(choices.size())]);
      paint(map, chambers.wall_between(here, path.back()), Cell::land);
    }
  }
}

// Most walls get a door by chance, and then as many more as it takes to join all the rooms.
void build_rooms(GridMap& map, std::uint32_t side, Random& random) {
  constexpr double door_chance = 0.8;
  const Chambers rooms(map, side);
  DisjointSets joined(rooms.count());
  for (const bool by_chance : {true, false}) {
    for (NodeId room = 0; room < rooms.count(); ++room) {
      rooms.for_each_neighbour(room, [&](NodeId next) {
        if (next < room) return;
        if (by_chance ? !random.chance(door_chance) : joined.find(room) == joined.find(next))
          return;
        joined.join(room, next);
        const Rectangle wall = rooms.wall_between(room, next);
        const auto x = wall.left + random.below(wall.width);
        const auto y = wall.top + random.below(wall.height);
        map.cells[y * map.width + x] = Cell::land;
      });
    }
  }
}

// Pockets that open to the left. Each lies inside a plot of its own, so all open cells stay
// connected, and every other column of plots is shifted so that no straight lane runs through.
void set_traps(GridMap& map, std::uint32_t largest, Random& random) {
  const std::uint32_t plot = largest + 2;
  if (plot > map.width || plot > map.height) {
    throw InputError(fmt::format("a trap of {} needs a grid of at least {} x {}; lower 'trap'",
                                 largest, plot, plot));
  }
  const auto up_to = [&](std::uint32_t most) -> std::uint32_t { return random.below(most + 1); };
  for (std::uint32_t left = map.width % plot / 2; left + plot <= map.width; left += plot) {
    const std::uint32_t shift = left / plot % 2 * std::min(plot / 2, map.height - plot);
    for (std::uint32_t top = shift; top + plot <= map.height; top += plot) {
      const std::uint32_t side = largest - up_to(largest / 3);
      const std::uint32_t x = left + 1 + up_to(largest - side);
      const std::uint32_t y = top + 1 + up_to(largest - side);
      paint(map, {x, y, side, side}, Cell::blocked);
      paint(map, {x, y + 1, side - 1, side - 2}, Cell::land);
    }
  }
}

std::vector<SourceQuery> crossings(const GridMap& map, Random& random) {
  constexpr std::size_t most = 100;
  std::vector<SourceQuery> queries;
  random.choose(most, map.height, [&](std::size_t row) {
    const std::size_t target = (random.below(map.height) + 1) * map.width - 1;
    queries.push_back({{static_cast<NodeId>(row * map.width), static_cast<NodeId>(target)}});
  });
  return queries;
}

// Hills and valleys: random heights on a coarse lattice, interpolated between its points.
void raise_terrain(GridMap& map, int dearest, Random& random) {
  constexpr std::uint32_t span = 16;
  constexpr std::uint32_t levels = 256;
  const std::uint32_t columns = map.width / span + 2;
  std::vector<std::uint8_t> heights(std::size_t{columns} * (map.height / span + 2));
  for (std::uint8_t& height : heights) height = random.below(levels);
  map.terrain.reserve(map.cells.size());
  for (std::uint32_t y = 0; y < map.height; ++y) {
    for (std::uint32_t x = 0; x < map.width; ++x) {
      const auto along = [&](std::uint32_t row) {
        const std::uint8_t* corner = &heights[row * columns + x / span];
        return corner[0] * (span - x % span) + corner[1] * (x % span);
      };
      const auto height = along(y / span) * (span - y % span) + along(y / span + 1) * (y % span);
      map.terrain.push_back(1 + height * dearest / (levels * span * span));
    }
  }
}

}  // namespace

Source generate_grid(const GridRecipe& recipe) {
  Source source{.graph = sized_map(recipe.width, recipe.height)};
  auto& map = std::get<GridMap>(source.graph);
  map.cells.assign(recipe.width * recipe.height, Cell::land);
  Random random(recipe.seed);
  switch (recipe.layout) {
    case GridPattern::random:
      scatter_obstacles(map, recipe.obstacles, random);
      break;
    case GridPattern::maze:
      carve_maze(map, recipe.corridor, random);
      break;
    case GridPattern::rooms:
      build_rooms(map, recipe.room, random);
      break;
    case GridPattern::traps:
      set_traps(map, recipe.trap, random);
      source.queries = crossings(map, random);
      break;
  }
  // Last, so that terrain leaves the walls as they are.
  if (recipe.terrain > 1) raise_terrain(map, recipe.terrain, random);
  apply_rules(map, recipe.rules);
  return source;
}

}  // namespace pathlab::detail
