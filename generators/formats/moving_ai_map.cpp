#include <fmt/format.h>

#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/maps/grid_rows.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

MapBuilder read_map_header(TextFile& file) {
  std::optional<std::uint64_t> width;
  std::optional<std::uint64_t> height;
  std::vector<std::string_view> words;
  while (file.next()) {
    split_words(file.line(), words);
    if (words.empty()) continue;
    const std::string key = lowered(words[0]);
    if (key == "map" && words.size() == 1 && width && height) {
      return {*width, *height, file.where()};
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

MapLetters::MapLetters(const Legend& legend) {
  for (const unsigned char letter : {'.', 'G', 'S'}) grounds_[letter] = Ground{Cell::land};
  for (const unsigned char letter : {'@', 'O', 'T'}) grounds_[letter] = Ground{Cell::blocked};
  grounds_['W'] = Ground{Cell::water};
  for (const auto& [letter, ground] : legend) {
    if (letter.size() != 1)
      throw InputError("here each key of 'cells' is one ASCII letter, not " + excerpt(letter));
    grounds_[letter[0] & 0xff] = ground;
  }
}

void MapLetters::add_row(std::string_view row, Location where, MapBuilder& builder) const {
  for (std::size_t column = 0; column < row.size(); ++column) {
    const std::optional<Ground>& ground = grounds_[row[column] & 0xff];
    if (!ground) {
      where.column += where.column > 0 ? column : 0;
      throw InputError(where, unknown_cell(first_letter(row.substr(column)),
                                           ". G S are open, @ O T are blocked and W is water"));
    }
    builder.add(*ground);
  }
}

Source read_map(const std::filesystem::path& path, const GridRules& rules, const Legend& legend) {
  const MapLetters letters(legend);
  TextFile file(path);
  MapBuilder builder = read_map_header(file);
  const GridMap& map = builder.map();
  std::uint32_t rows = 0;
  while (file.next()) {
    const std::string_view row = trimmed(file.line());
    if (row.empty()) continue;
    if (++rows > map.height) file.fail(fmt::format("more rows than the height, {}", map.height));
    if (row.size() != map.width) {
      file.fail(fmt::format("this row has {} cells, but the width is {}", row.size(), map.width));
    }
    const std::size_t column = row.data() - file.line().data() + 1;
    letters.add_row(row, {path, file.line_number(), column}, builder);
  }
  if (rows < map.height) {
    file.fail(fmt::format("the file is cut off: it has {} of its {} rows", rows, map.height));
  }
  Source source = builder.finish(rules);
  source.map_name = plain_name(path);
  return source;
}

}  // namespace pathlab::detail
