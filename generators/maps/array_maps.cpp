#include <memory>
#include <mutex>

#include <fmt/format.h>

#include <pathlab/generators/maps/array_maps.hpp>
#include <pathlab/generators/maps/number_array.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

NumberArray read_maps(const std::filesystem::path& file, const std::string& name) {
  NumberArray array = read_array(file, name);
  std::vector<std::size_t>& shape = array.shape;
  if (shape.size() == 4 && (shape[1] == 1 || shape[3] == 1))
    shape.erase(shape.begin() + (shape[1] == 1 ? 1 : 3));
  if (shape.size() < 2 || shape.size() > 3 || array.size() == 0) {
    throw InputError({file}, fmt::format("this array's shape is {}; a map is (rows, columns), and "
                                         "a stack of them (maps, rows, columns)",
                                         array.shape_text()));
  }
  return array;
}

// The last stack is kept, or it would be unpacked once for each of its maps.
std::shared_ptr<const NumberArray> maps_in(const std::filesystem::path& file,
                                           const std::string& name) {
  static std::mutex mutex;
  static std::string kept_key;
  static std::shared_ptr<const NumberArray> kept;
  const std::string key =
      fmt::format("{} {} {}\n{}", file_size(file), last_write_time(file).time_since_epoch().count(),
                  absolute(file).string(), name);
  const std::scoped_lock lock(mutex);
  if (kept != nullptr && key == kept_key) return kept;
  kept = nullptr;
  auto array = std::make_shared<const NumberArray>(read_maps(file, name));
  if (array->shape.size() == 3) kept = array;
  kept_key = key;
  return array;
}

}  // namespace

std::optional<std::size_t> stack_height(const std::filesystem::path& file,
                                        const std::string& name) {
  const auto array = maps_in(file, name);
  return array->shape.size() == 3 ? std::optional(array->shape[0]) : std::nullopt;
}

Source read_array_map(const std::filesystem::path& file, const std::string& name, std::size_t index,
                      const NumberMeaning& meaning, const GridRules& rules) {
  const auto all = maps_in(file, name);
  const std::size_t width = all->shape.back();
  const std::size_t height = all->shape[all->shape.size() - 2];
  if (const std::size_t maps = all->size() / (width * height); index >= maps) {
    throw InputError({file}, fmt::format("there is no map {}: this array holds {}, counted from 0",
                                         index, counted(maps, "map")));
  }
  MapBuilder builder(width, height, {file}, meaning);
  const std::size_t bytes = width * height * all->item_bytes;
  const NumberArray one{
      {height, width}, all->kind, all->item_bytes, all->bytes.substr(index * bytes, bytes)};
  for (std::size_t cell = 0; cell < width * height; ++cell) builder.add_number(one[cell]);
  Source source = builder.finish(rules);
  source.array = one.saved();
  return source;
}

}  // namespace pathlab::detail
