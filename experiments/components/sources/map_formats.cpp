#include <fmt/format.h>

#include <pathlab/experiments/components/sources/map_formats.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/suite/input_options.hpp>
#include <pathlab/experiments/suite/validate.hpp>
#include <pathlab/generators/maps/array_maps.hpp>
#include <pathlab/generators/maps/image_maps.hpp>
#include <pathlab/generators/maps/text_grid.hpp>

namespace pathlab::detail {
namespace {

std::string array_name_in(const Options& options) {
  return options.has("array") ? options.text("array") : "";
}

std::vector<Options> one_part_per_layer(const Options& options,
                                        const std::vector<std::filesystem::path>& /*folders*/) {
  if (options.has("map")) return {options};
  const auto maps = stack_height(options.file("file"), array_name_in(options));
  if (!maps) return {options};
  if (*maps > sweep_limit) {
    options.fail("file", fmt::format("this stack has {} maps, and a suite may have {} graphs; "
                                     "choose some with 'map', or split the stack",
                                     *maps, sweep_limit));
  }
  std::vector<Options> parts(*maps, options);
  for (std::size_t index = 0; index < *maps; ++index)
    parts[index].set("map", std::to_string(index));
  return parts;
}

}  // namespace

FormatDescriptor image_format() {
  return {.name = "image",
          .summary = "a picture, with a cell for each pixel; dark is blocked",
          .extensions = {".png", ".pgm", ".ppm"},
          .options = with_grid_rules(
              {{"threshold", Option::integer, "a pixel darker than this is blocked; white is 255",
                std::to_string(usual_threshold), 0, 255}}),
          .read = [](const Options& options) {
            return read_image_map(options.file("file"),
                                  static_cast<int>(options.integer("threshold")),
                                  grid_rules_in(options));
          }};
}

FormatDescriptor text_grid_format() {
  std::vector<Option> declared =
      with_table_options({blocked_option(), values_option(), cells_option()}, {});
  std::erase_if(declared, [](const Option& option) { return option.name == "columns"; });
  declared.push_back(decimal_option());
  declared.push_back(
      {"row_names", Option::flag, "whether the first column names the rows; by default detected"});
  return {.name = "grid",
          .summary = "a grid in text or CSV: rows such as ..#.. or 00100, or a table of costs",
          .options = with_grid_rules(declared),
          .read = [](const Options& options) {
            std::optional<bool> row_names;
            if (options.has("row_names")) row_names = options.flag("row_names");
            return read_text_grid(options.file("file"), table_options_in(options, {}),
                                  legend_in(options), number_meaning_in(options),
                                  grid_rules_in(options), row_names);
          }};
}

FormatDescriptor array_format() {
  return {.name = "array",
          .summary = "a map in one of NumPy's arrays, or a stack of maps",
          .extensions = {".npy", ".npz"},
          .options = with_grid_rules(
              {{"array", Option::text, "which array of a .npz file, if it has several"},
               blocked_option(),
               values_option(),
               {"map", Option::integer, "the one map of a stack to use, counting from 0"},
               {"voxels", Option::flag, "three axes are one map of voxels, and not a stack"}}),
          .read =
              [](const Options& options) {
                return read_array_map(options.file("file"), array_name_in(options),
                                      options.has("map") ? options.integer("map") : 0,
                                      number_meaning_in(options), grid_rules_in(options));
              },
          .split = one_part_per_layer};
}

}  // namespace pathlab::detail
