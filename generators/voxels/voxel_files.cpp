#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/generators/formats/length_precision.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>
#include <pathlab/generators/voxels/voxel_table.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {
namespace {

// The lines of a file that hold anything, as words between spaces, commas or semicolons.
class VoxelLines {
 public:
  explicit VoxelLines(const std::filesystem::path& path) : file(path) {}

  bool next() {
    while (file.next()) {
      spaced_ = file.line();
      std::ranges::replace_if(
          spaced_, [](char letter) { return letter == ',' || letter == ';' || letter == '"'; },
          ' ');
      split_words(spaced_, words);
      if (!words.empty() && !words[0].starts_with('#')) return true;
    }
    return false;
  }

  // As a version, a map's name or a table's header is.
  bool is_text() const {
    return std::ranges::count_if(words, [](auto word) { return parse_decimal(word).has_value(); }) <
           3;
  }

  // As pandas heads columns without names: 0, 1, 2 and so on.
  bool counts_up() const {
    const std::size_t first = words[0] == "1" ? 1 : 0;
    for (std::size_t column = 0; column < words.size(); ++column) {
      if (parse_count(words[column]) != first + column) return false;
    }
    return words.size() >= 6;
  }

  // As a header does that stands over a column of row names.
  bool starts_with_empty_cell() const {
    const std::size_t first = file.line().find_first_not_of(" \"");
    return is_one_of(file.line().substr(first, 1), {",", ";", "\t"});
  }

  // A header must not say that the columns are in another order than the one that is read.
  void check_header() const {
    for (std::size_t column = 0; words.size() >= 6 && column < 6; ++column) {
      if (lowered(words[column]).find("xyz"[column % 3]) == std::string::npos)
        expect("start_x start_y start_z goal_x goal_y goal_z");
    }
  }

  Voxel voxel_from(std::size_t word, const VoxelMap& map) const {
    return voxel_named(map, {words[word].begin(), words[word + 2].end()}, file.where());
  }

  [[noreturn]] void expect(std::string_view form) const {
    file.fail(fmt::format("expected '{}', not {}", form, excerpt(file.line())));
  }

  TextFile file;
  std::vector<std::string_view> words;

 private:
  std::string spaced_;
};

// Without a line that names it, the map of X.3dmap.3dscen or X.3dscen is X.3dmap.
std::filesystem::path voxel_map_named_in(const std::filesystem::path& scenario) {
  VoxelLines lines(scenario);
  while (lines.next() && lines.is_text()) {
    std::string name(trimmed(lines.file.line()));
    if (plain_extension(name) != ".3dmap") continue;
    std::ranges::replace(name, '\\', '/');
    return name;
  }
  const std::filesystem::path stem = plain_name(scenario).stem();
  return plain_extension(stem) == ".3dmap" ? stem.string() : stem.string() + ".3dmap";
}

}  // namespace

VoxelMap read_voxel_map(const std::filesystem::path& file, int moves) {
  constexpr std::string_view header = "voxel WIDTH HEIGHT DEPTH";
  VoxelLines lines(file);
  if (!lines.next())
    throw InputError({file}, fmt::format("this file is empty; it must start with '{}'", header));
  if (lines.words.size() != 4 || lowered(lines.words[0]) != "voxel") lines.expect(header);
  std::array<std::uint64_t, 3> size{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto side = parse_count(lines.words[axis + 1]);
    if (!side) lines.expect(header);
    size[axis] = *side;
  }
  VoxelMap map = sized_voxels(size, moves, lines.file.where());
  while (lines.next()) {
    if (lines.words.size() != 3) lines.expect("X Y Z");
    map.block(lines.voxel_from(0, map));
  }
  return map;
}

std::string voxel_map_text(const VoxelMap& map) {
  std::string text = fmt::format("voxel {}\n", fmt::join(map.size(), " "));
  map.for_each_blocked([&](const Voxel& voxel) {
    fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(voxel, " "));
  });
  return text;
}

std::filesystem::path find_voxel_map(const std::filesystem::path& scenario,
                                     const std::vector<std::filesystem::path>& folders) {
  return find_named_map(voxel_map_named_in(scenario), {scenario}, scenario, folders);
}

std::vector<SourceQuery> read_voxel_queries(const std::filesystem::path& file,
                                            const VoxelMap& map) {
  return read_voxel_table(file, map, std::nullopt);
}

std::vector<SourceQuery> read_voxel_table(const std::filesystem::path& file, const VoxelMap& map,
                                          std::optional<bool> header) {
  if (!header && plain_extension(file) == ".3dscen") header = false;
  constexpr std::string_view row = "START-X START-Y START-Z GOAL-X GOAL-Y GOAL-Z [LENGTH]";
  VoxelLines lines(file);
  std::vector<SourceQuery> queries;
  std::vector<Decimal> lengths;
  LengthPrecision precision;
  std::size_t columns = 0;  // that a header names
  bool has_row_names = false;
  bool may_have_row_names = !header;  // while the seventh number could be a coordinate
  const auto is_header_of_numbers = [&] {
    if (header || !lines.counts_up()) return header.value_or(false);
    if (lines.starts_with_empty_cell()) return true;
    lines.file.fail(
        "this row may be the numbers of the columns, or a query; add 'header: true' or "
        "'header: false' to 'queries'");
  };
  while (lines.next()) {
    if (queries.empty() && (lines.is_text() || (columns == 0 && is_header_of_numbers()))) {
      if (lines.is_text()) lines.check_header();
      columns = lines.words.size() >= 6 ? lines.words.size() : 0;
      has_row_names = columns != 0 && lines.starts_with_empty_cell();
      continue;
    }
    if (has_row_names) lines.words.erase(lines.words.begin());
    may_have_row_names =
        may_have_row_names && columns == 0 && lines.words.size() > 6 && parse_count(lines.words[6]);
    if (columns != 0 && lines.words.size() != columns)
      lines.file.fail(fmt::format("expected {} numbers, as the header has names", columns));
    // The eighth number of a scenario is the length over the octile distance.
    if (lines.words.size() < 6 || lines.words.size() > 8) lines.expect(row);
    const auto length = lines.words.size() > 6 ? parse_decimal(lines.words[6]) : Decimal{};
    if (!length || length->digits < 0 || length->value() > 1e18) lines.expect(row);
    if (queries.size() == query_limit) lines.file.fail(past_limit(query_limit, "queries"));
    queries.push_back({{map.layout().node_at(lines.voxel_from(0, map)),
                        map.layout().node_at(lines.voxel_from(3, map))}});
    lengths.push_back(*length);
    precision.include(*length);
  }
  if (queries.empty())
    throw InputError({file}, "this file holds no queries; it needs at least one");
  if (may_have_row_names) {
    throw InputError({file},
                     "the first column may be the numbers of the rows, or the seventh a length; "
                     "remove such numbers, or for lengths add 'header: false' to 'queries'");
  }
  // Lengths are listed for 26 moves, and 0 says nothing.
  for (std::size_t index = 0; map.moves() == 26 && index < queries.size(); ++index) {
    if (lengths[index].digits == 0) continue;
    queries[index].listed_cost = lengths[index].value();
    queries[index].listed_tolerance = precision.tolerance_of(lengths[index]);
  }
  return queries;
}

}  // namespace pathlab::detail
