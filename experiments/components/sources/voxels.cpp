#include <pathlab/experiments/components/sources/map_options.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/voxels/voxel_array.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {
namespace {

Option voxel_moves_option() {
  return {.name = "moves",
          .type = Option::choice,
          .summary = "neighbours of a voxel; no move cuts an edge or a corner",
          .fallback = "26",
          .choices = {"6", "26"}};
}

int voxel_moves_in(const Options& options) { return static_cast<int>(options.integer("moves")); }

Source generate_voxels(const Options& options) {
  const auto side = [&](const char* name) {
    return static_cast<std::uint64_t>(options.integer(options.has(name) ? name : "width"));
  };
  Source source = source_of_voxels(random_voxels({side("width"), side("height"), side("depth")},
                                                 voxel_moves_in(options),
                                                 options.number("obstacles"), side("seed")));
  for (const char* name : {"height", "depth"}) {
    if (!options.has(name)) source.effective[name] = options.text("width");
  }
  return source;
}

std::vector<Options> with_voxel_map(const Options& options,
                                    const std::vector<std::filesystem::path>& folders) {
  if (options.has("map")) return {options};
  Value found = Value::of("", options.value("file").where);
  found.path = find_voxel_map(options.file("file"), folders);
  found.text = plain_name(found.path).filename();
  Options whole = options;
  whole.set("map", found);
  return {whole};
}

Source read_voxel_scenario(const Options& options) {
  Source source = source_of_voxels(read_voxel_map(options.file("map"), voxel_moves_in(options)));
  source.queries = read_voxel_queries(options.file("file"), *source.voxels);
  return source;
}

Source read_voxels_of_array(const Options& options) {
  if (!options.flag("voxels")) options.fail("voxels", "for a stack of maps, say 'format: array'");
  if (!options.has("blocked")) {
    options.fail("file",
                 "arrays disagree on which number is a wall; say 'blocked: 1' or 'blocked: 0'");
  }
  return read_voxel_array(options.file("file"), options.has("array") ? options.text("array") : "",
                          blocked_values_in(options), voxel_moves_in(options));
}

}  // namespace

GeneratorDescriptor voxel_generator() {
  const auto side = [](std::string name, std::string summary, std::string fallback) {
    return Option{std::move(name), Option::integer, std::move(summary), std::move(fallback), 1,
                  voxel_side_limit};
  };
  return {
      .name = "voxels",
      .summary = "a grid of three dimensions with random obstacles",
      .options = {side("width", "voxels along x", "64"),
                  side("height", "voxels along y; by default the width", ""),
                  side("depth", "voxels along z; by default the width", ""),
                  {"obstacles", Option::number, "the chance that a voxel is blocked", "0", 0, 1},
                  voxel_moves_option()},
      .make = generate_voxels,
      .kind = voxel_kind};
}

std::vector<FormatDescriptor> voxel_formats() {
  return {
      {.name = "voxel-map",
       .summary = "a Moving AI map of voxels",
       .extensions = {".3dmap"},
       .options = {voxel_moves_option()},
       .read =
           [](const Options& options) {
             return source_of_voxels(read_voxel_map(options.file("file"), voxel_moves_in(options)));
           },
       .kind = voxel_kind},
      {.name = "voxel-scenario",
       .summary = "a Moving AI scenario of voxels: its map, with its queries",
       .extensions = {".3dscen"},
       .options = {{"map", Option::file, "its map; by default that is sought beside the scenario"},
                   voxel_moves_option()},
       .read = read_voxel_scenario,
       .split = with_voxel_map,
       .kind = voxel_kind},
      {.name = "voxel-array",
       .summary = "voxels in one of NumPy's arrays, as array[z, y, x]",
       .options = {{"voxels", Option::flag, "picks this format in place of 'array'", "true"},
                   {"array", Option::text, "which array of a .npz file, if it has several"},
                   {"blocked", Option::structure, "the value of a wall, or a list of them"},
                   voxel_moves_option()},
       .read = read_voxels_of_array,
       .kind = voxel_kind},
  };
}

}  // namespace pathlab::detail
