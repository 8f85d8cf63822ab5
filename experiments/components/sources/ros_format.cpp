#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/components/sources/map_formats.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// The YAML file of a ROS map. Keys that we do not know are left alone, as ROS leaves them.
class RosFile {
 public:
  explicit RosFile(const std::filesystem::path& file)
      : file_(file), root_(parse_document(read_suite_text(file), file)) {}

  // Older tools wrote the path that the picture had on the robot, so it is also sought beside us.
  Value image() const {
    Value image = at("image");
    const std::filesystem::path named = image.text;
    for (const std::filesystem::path& place : {named, named.filename()}) {
      image.path = (file_.parent_path() / place).lexically_normal();
      image.text = place.is_absolute() ? place.filename() : place;
      if (std::error_code ignored; is_regular_file(image.path, ignored)) return image;
    }
    image.fail(
        fmt::format("cannot find the picture {}; put it beside this file, or give its path "
                    "with 'image' in the suite",
                    excerpt(named.string())));
  }

  RosMap settings() const {
    RosMap ros{.frame = frame(), .mode = mode()};
    if (const Value* negate = root_.find("negate")) {
      const std::optional<bool> flag = parse_flag(negate->text);
      if (!flag) negate->fail("'negate' must be 0 or 1");
      ros.negate = *flag;
    }
    if (ros.mode == RosMap::Mode::raw) return ros;
    ros.occupied_threshold = number_in(at("occupied_thresh"));
    ros.free_threshold = number_in(at("free_thresh"));
    if (ros.free_threshold < 0 || ros.free_threshold > ros.occupied_threshold ||
        ros.occupied_threshold > 1) {
      at("free_thresh").fail("the thresholds must be from 0 to 1, and 'free_thresh' the lower");
    }
    return ros;
  }

 private:
  const Value& at(std::string_view key) const {
    if (const Value* value = root_.find(key)) return *value;
    throw InputError({file_}, fmt::format("a ROS map needs '{}', and this file has none", key));
  }

  static double number_in(const Value& value) {
    const auto number = parse_decimal(value.text);
    if (!number || std::abs(number->value()) > 1e9)
      value.fail(fmt::format("expected a number up to 1e9, not {}", excerpt(value.text)));
    return number->value();
  }

  MapFrame frame() const {
    const Value& origin = at("origin");
    if (origin.kind != Value::list || origin.items.size() < 2 || origin.items.size() > 3)
      origin.fail("'origin' is [x, y, yaw]");
    const double resolution = number_in(at("resolution"));
    if (resolution <= 0) at("resolution").fail("'resolution' is the side of a cell, above 0");
    return {resolution,
            {number_in(origin.items[0]), number_in(origin.items[1])},
            origin.items.size() == 3 ? number_in(origin.items[2]) : 0};
  }

  RosMap::Mode mode() const {
    const Value* given = root_.find("mode");
    const std::string word = given != nullptr ? lowered(given->text) : "trinary";
    if (word == "trinary") return RosMap::Mode::trinary;
    if (word == "scale") return RosMap::Mode::scale;
    if (word != "raw") at("mode").fail("'mode' is trinary, scale or raw");
    return RosMap::Mode::raw;
  }

  std::filesystem::path file_;
  Value root_;
};

// As an option, the picture keys the rows too.
std::vector<Options> with_its_image(Options options,
                                    const std::vector<std::filesystem::path>& /*folders*/) {
  if (options.has("image")) return {options};
  Value image = RosFile(options.file("file")).image();
  image.where = options.value("file").where;
  options.set("image", image);
  return {options};
}

Source read_ros_entry(const Options& options) {
  RosMap ros = RosFile(options.file("file")).settings();
  ros.image = options.file("image");
  ros.unknown_is_open = options.text("unknown") == "open";
  ros.radius = options.number("radius");
  return read_ros_map(ros, grid_rules_in(options));
}

}  // namespace

FormatDescriptor ros_format() {
  return {.name = "ros",
          .summary = "a robot's map as ROS saves it; costs and points are in metres",
          .extensions = {".yaml", ".yml"},
          .options = with_grid_rules(
              {{"radius", Option::number, "of a round robot, in metres", "0"},
               {.name = "unknown",
                .type = Option::choice,
                .summary = "what cells are that the robot has not seen",
                .fallback = "blocked",
                .choices = {"blocked", "open"}},
               {"image", Option::file, "the picture; by default the one that the file names"}}),
          .read = read_ros_entry,
          .split = with_its_image};
}

}  // namespace pathlab::detail
