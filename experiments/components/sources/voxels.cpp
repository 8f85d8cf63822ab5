#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/generators/text/text_file.hpp>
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

}  // namespace

GeneratorDescriptor voxel_generator() {
  const auto side = [](std::string name, std::string summary, std::string fallback) {
    return Option{std::move(name), Option::integer, std::move(summary), std::move(fallback), 1,
                  voxel_side_limit};
  };
  return {.name = "voxels",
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
  };
}

}  // namespace pathlab::detail
