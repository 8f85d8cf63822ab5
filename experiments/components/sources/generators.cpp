#include <fmt/format.h>

#include <pathlab/experiments/components/graphs.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/synthetic/geometric.hpp>
#include <pathlab/generators/synthetic/grid.hpp>
#include <pathlab/generators/synthetic/martelli.hpp>
#include <pathlab/generators/synthetic/road.hpp>

namespace pathlab::detail {
namespace {

Option whole_option(std::string name, std::string summary, std::string fallback, double least,
                    double most) {
  return {std::move(name), Option::integer, std::move(summary), std::move(fallback), least, most};
}

// Each layout has one option of its own. It has no declared default, so that results show it only
// for the grids that it shaped.
struct LayoutChoice {
  std::string_view name;
  GridPattern layout;
  const char* option;
  const char* fallback;
};

constexpr LayoutChoice layout_choices[] = {{"random", GridPattern::random, "obstacles", "0"},
                                           {"maze", GridPattern::maze, "corridor", "1"},
                                           {"rooms", GridPattern::rooms, "room", "16"},
                                           {"traps", GridPattern::traps, "trap", "16"}};

Source make_grid(Options options) {
  GridRecipe recipe;
  std::map<std::string, std::string> effective;
  std::vector<std::string> notes;
  if (!options.has("height")) options.set("height", effective["height"] = options.text("width"));
  for (const auto& [name, layout, option, fallback] : layout_choices) {
    const bool chosen = options.text("layout") == name;
    if (chosen) recipe.layout = layout;
    if (!options.has(option)) {
      options.set(option, fallback);
      if (chosen) effective[option] = fallback;
    } else if (!chosen) {
      notes.push_back(fmt::format("'{}' has no effect here: it is for 'layout: {}'", option, name));
    }
  }
  recipe.width = options.integer("width");
  recipe.height = options.integer("height");
  recipe.obstacles = options.number("obstacles");
  recipe.corridor = options.integer("corridor");
  recipe.room = options.integer("room");
  recipe.trap = options.integer("trap");
  recipe.terrain = options.integer("terrain");
  recipe.rules = grid_rules_in(options);
  recipe.seed = options.integer("seed");
  Source source = generate_grid(recipe);
  source.effective = std::move(effective);
  source.notes = std::move(notes);
  return source;
}

GeneratorDescriptor grid_generator() {
  return {
      .name = "grid",
      .summary = "a grid with random obstacles, a maze, rooms or traps",
      .options = with_grid_rules(
          {whole_option("width", "cells across", "256", 1, node_limit),
           whole_option("height", "cells down; by default the width", "", 1, node_limit),
           {.name = "layout",
            .type = Option::choice,
            .summary = "how the walls are placed; traps bring queries from left to right",
            .fallback = "random",
            .choices = {"random", "maze", "rooms", "traps"}},
           {.name = "obstacles",
            .type = Option::number,
            .summary = "random: the share of cells that are blocked; by default 0",
            .most = 1},
           whole_option("corridor", "maze: the width of a corridor; by default 1", "", 1, 10'000),
           whole_option("room", "rooms: the side of a room; by default 16", "", 1, 10'000),
           whole_option("trap", "traps: the side of the largest; by default 16", "", 3, 10'000),
           whole_option("terrain", "cost factor of the dearest ground", "1", 1, 255)}),
      .make = make_grid};
}

Source make_geometric(const Options& options) {
  GeometricRecipe recipe{.nodes = static_cast<std::size_t>(options.integer("nodes")),
                         .dimensions = static_cast<int>(options.integer("dimensions")),
                         .seed = static_cast<std::uint64_t>(options.integer("seed"))};
  int given = 0;
  for (const auto& [name, joining] : {std::pair{"degree", Joining::degree},
                                      {"radius", Joining::radius},
                                      {"nearest", Joining::nearest}}) {
    if (!options.has(name)) continue;
    if (++given > 1) options.fail(name, "give only one of 'degree', 'radius' and 'nearest'");
    recipe.joining = joining;
    recipe.amount = options.number(name);
  }
  Source source = generate_geometric(recipe);
  if (given == 0) source.effective["degree"] = fmt::format("{}", recipe.amount);
  return source;
}

GeneratorDescriptor geometric_generator() {
  return {
      .name = "geometric",
      .summary = "random points in a square or cube, joined to those near them",
      .options = {whole_option("nodes", "how many points", "10000", 1, node_limit),
                  whole_option("dimensions", "a square or a cube", "2", 2, 3),
                  {.name = "degree",
                   .type = Option::number,
                   .summary = "join within the radius that gives this mean degree; by default 10",
                   .most = 10'000},
                  {.name = "radius",
                   .type = Option::number,
                   .summary = "instead, join within this share of the side",
                   .most = 2},
                  whole_option("nearest", "instead, join each point to this many nearest", "", 1,
                               1'000)},
      .make = make_geometric};
}

GeneratorDescriptor road_generator() {
  return {.name = "road",
          .summary = "a road map with towns, three classes of road and one-way streets",
          .options = {whole_option("nodes", "how many junctions and bends", "10000", 2, node_limit),
                      metric_option()},
          .make = [](const Options& options) {
            return generate_road(options.integer("nodes"), metric_in(options),
                                 options.integer("seed"));
          }};
}

GeneratorDescriptor martelli_generator() {
  return {.name = "martelli",
          .summary = "Martelli's worst case for A*, with its query and inconsistent heuristic",
          .options = {whole_option("n", "the nodes are 0 to n", "10", 2, martelli_limit)},
          .make = [](const Options& options) { return generate_martelli(options.integer("n")); }};
}

}  // namespace

std::vector<GeneratorDescriptor> built_in_generators() {
  return {grid_generator(), geometric_generator(), road_generator(), martelli_generator(),
          painted_grid_generator()};
}

}  // namespace pathlab::detail
