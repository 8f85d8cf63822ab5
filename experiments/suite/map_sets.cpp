#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/plugin/registry.hpp>
#include <pathlab/experiments/suite/map_sets.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Empty if the file is no map. A table is one only where the entry says so.
std::string map_format_of(const std::filesystem::path& file, bool takes_tables,
                          const Registry& registry) {
  const std::string extension = plain_extension(file);
  if (is_one_of(extension, {".csv", ".tsv", ".txt"})) return takes_tables ? "grid" : "";
  for (const FormatDescriptor& format : registry.formats) {
    if (is_map_format(format.name) && std::ranges::count(format.extensions, extension) > 0)
      return format.name != "ros" || is_ros_map(file) ? format.name : "";
  }
  return "";
}

std::string without_wildcards(const std::string& word) {
  std::string plain;
  bool in_brackets = false;
  for (const char letter : word) {
    in_brackets = in_brackets || letter == '[';
    if (!in_brackets && letter != '*' && letter != '?') plain += letter;
    in_brackets = in_brackets && letter != ']';
  }
  constexpr const char* joints = "-_. ";
  return plain.erase(plain.find_last_not_of(joints) + 1).erase(0, plain.find_first_not_of(joints));
}

}  // namespace

bool is_map_format(std::string_view format) {
  return is_one_of(format, {"map", "image", "ros", "grid", "array", "voxel-map", "voxel-array"});
}

Value maps_in_folder(const Value& typed, const Value* format, const Surroundings& surroundings) {
  if (!surroundings.files_allowed || typed.kind != Value::scalar || typed.text.empty())
    return typed;
  std::error_code ignored;
  const auto home = std::ranges::find_if(surroundings.folders, [&](const auto& folder) {
    return exists(folder / typed.text, ignored);
  });
  if (home == surroundings.folders.end() || !is_directory(*home / typed.text)) return typed;

  const std::string wanted = format != nullptr ? lowered(format->text) : "";
  std::map<std::filesystem::path, std::string> formats;
  std::set<std::string> found;
  for (const auto& file : std::filesystem::directory_iterator(*home / typed.text, ignored)) {
    const std::filesystem::path name = file.path().filename();
    if (!file.is_regular_file() || name.string().starts_with('.')) continue;
    found.insert(formats[name] = map_format_of(file, wanted == "grid", *surroundings.registry));
  }
  Value list{.kind = Value::list, .where = typed.where};
  for (const auto& [name, its_format] : formats) {
    // The pictures beside ROS maps are parts of those.
    const bool is_map = !its_format.empty() && (its_format != "image" || !found.contains("ros"));
    if (wanted.empty() ? is_map : its_format == wanted)
      list.items.push_back(Value::of(typed.text / name, typed.where));
  }
  if (!list.items.empty()) return list;
  typed.fail(fmt::format(
      "'{}' is a folder with no maps in it; for grids in text add 'format: grid', and for other "
      "files give a glob, such as '{}'",
      typed.text, (std::filesystem::path(typed.text) / "*.gr").string()));
}

std::string name_of_set(const std::string& typed, bool is_folder) {
  std::filesystem::path path = typed;
  if (!is_folder) path.replace_filename(plain_stem(path));
  for (; path.has_relative_path(); path = path.parent_path()) {
    std::string name = without_wildcards(path.filename());
    if (!name.empty()) return name;
  }
  return "maps";
}

}  // namespace pathlab::detail
