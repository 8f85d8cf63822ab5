#include <algorithm>

#include <fmt/format.h>

#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

GridMap read_map_header(TextFile& file) {
  std::optional<std::uint64_t> width;
  std::optional<std::uint64_t> height;
  std::vector<std::string_view> words;
  while (file.next()) {
    split_words(file.line(), words);
    if (words.empty()) continue;
    const std::string key = lowered(words[0]);
    if (key == "map" && words.size() == 1 && width && height) {
      return sized_map(*width, *height, file.where());
    }
    if (key == "type" && words.size() == 2) continue;
    if ((key != "width" && key != "height") || words.size() != 2) {
      file.fail("expected the lines 'type octile', 'height N', 'width N' and 'map', not " +
                excerpt(file.line()));
    }
    const auto size = parse_count(words[1]);
    if (!size || *size == 0) {
      file.fail(fmt::format("the {} must be a number from 1 up, not {}", key, excerpt(words[1])));
    }
    (key == "width" ? width : height) = size;
  }
  file.fail("the file ends before the line 'map'; it is cut off, or not a Moving AI map");
}

}  // namespace

std::optional<Cell> cell_drawn_as(char letter) {
  if (letter == '.' || letter == 'G' || letter == 'S') return Cell::land;
  if (letter == '@' || letter == 'O' || letter == 'T') return Cell::blocked;
  if (letter == 'W') return Cell::water;
  return std::nullopt;
}

Source read_map(const std::filesystem::path& path, const GridRules& rules) {
  TextFile file(path);
  GridMap map = read_map_header(file);
  std::uint32_t rows = 0;
  while (file.next()) {
    const std::string_view row = trimmed(file.line());
    if (row.empty()) continue;
    if (++rows > map.height) file.fail(fmt::format("more rows than the height, {}", map.height));
    if (row.size() != map.width) {
      file.fail(fmt::format("this row has {} cells, but the width is {}", row.size(), map.width));
    }
    for (const char& letter : row) {
      const auto cell = cell_drawn_as(letter);
      if (!cell) {
        const std::size_t column = &letter - file.line().data() + 1;
        throw InputError({path, file.line_number(), column},
                         "unknown cell; . G S are open, @ O T are blocked and W is water");
      }
      map.cells.push_back(*cell);
    }
  }
  if (rows < map.height) {
    file.fail(fmt::format("the file is cut off: it has {} of its {} rows", rows, map.height));
  }
  apply_rules(map, rules);
  const std::string note =
      fmt::format("read a map of {} x {} cells, {} of them open", map.width, map.height,
                  map.cells.size() - std::ranges::count(map.cells, Cell::blocked));
  return {.graph = std::move(map), .notes = {note}, .map_name = plain_name(path)};
}

}  // namespace pathlab::detail
