#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <pathlab/generators/formats/length_precision.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

namespace fs = std::filesystem;

struct ScenarioRow {
  std::string map;
  std::uint64_t width;
  std::uint64_t height;
  Decimal length;
  ListedQuery query;
};

// Fields are counted from the end, because a map's name may hold spaces.
ScenarioRow parse_scenario_row(const TextFile& file, const std::vector<std::string_view>& words) {
  const auto malformed = [&] {
    file.fail("expected 'BUCKET MAP WIDTH HEIGHT START-X START-Y GOAL-X GOAL-Y LENGTH', not " +
              excerpt(file.line()));
  };
  if (words.size() < 9) malformed();
  const std::size_t width_word = words.size() - 7;
  const auto number = [&](std::size_t offset) {
    const auto count = parse_count(words[width_word + offset]);
    if (!count) malformed();
    return *count;
  };
  const auto cell = [&](std::size_t at) {
    return fmt::format("{},{}", number(at), number(at + 1));
  };
  const auto length = parse_decimal(words.back());
  if (!length || length->digits < 0 || length->value() > 1e18) malformed();
  std::string map(words[1].begin(), words[width_word - 1].end());
  std::ranges::replace(map, '\\', '/');
  ListedQuery query{cell(2), cell(4), file.where()};
  if (const auto bucket = parse_count(words[0]); bucket && std::in_range<int>(*bucket))
    query.bucket = static_cast<int>(*bucket);
  return {map, number(0), number(1), *length, query};
}

std::vector<ScenarioRow> read_scenario_rows(const fs::path& path) {
  TextFile file(path);
  std::vector<ScenarioRow> rows;
  std::vector<std::string_view> words;
  while (file.next()) {
    split_words(file.line(), words);
    if (words.empty() || (words.size() == 2 && lowered(words[0]) == "version")) continue;
    if (rows.size() == query_limit) file.fail(past_limit(query_limit, "queries"));
    rows.push_back(parse_scenario_row(file, words));
  }
  if (rows.empty()) throw InputError({path}, "the scenario has no rows; it needs at least one");
  return rows;
}

void list_lengths(std::vector<ScenarioRow>& rows, ListedFor listed) {
  LengthPrecision precision;
  for (const ScenarioRow& row : rows) precision.include(row.length);
  for (auto& [map, width, height, length, query] : rows) {
    if (length.digits == 0 && query.source != query.target) continue;  // stands for "no path"
    query.cost = length.value();
    query.tolerance = listed == ListedFor::any_angle ? precision.rounding_of(length)
                                                     : precision.tolerance_of(length);
  }
}

// Where a map may be, most likely first, for a scenario in `folder`.
std::vector<fs::path> places_for_map(const fs::path& named, const fs::path& folder) {
  constexpr int levels = 3;
  const fs::path bare = named.filename();
  std::vector<fs::path> places{folder / named, folder / bare};
  // The lab's archives unpack to dao-scen and dao-map.
  if (const std::string text = folder; text.ends_with("-scen")) {
    places.push_back(fs::path(text.substr(0, text.size() - 4) + "map") / bare);
  }
  fs::path above = folder;
  fs::path family;  // the scenario's folder as seen from `above`
  for (int level = 0; level <= levels; ++level) {
    // A scenario in scenarios/mapf/even has its map in maps/mapf/even or maps/mapf.
    for (fs::path part = family; !part.empty(); part = part.parent_path()) {
      places.push_back(above.parent_path() / "maps" / part / bare);
    }
    places.insert(places.end(), {above / named, above / "maps" / bare, above / bare});
    family = family.empty() ? above.filename() : above.filename() / family;
    above = above.parent_path();
  }
  return places;
}

// Keeps the rows that spell the map's name in full or, failing that, end in the same file name.
void keep_rows_for(std::vector<ScenarioRow>& rows, const std::string& name,
                   const fs::path& scenario) {
  const bool in_full = std::ranges::count(rows, name, &ScenarioRow::map) > 0;
  std::erase_if(rows, [&](const ScenarioRow& row) {
    return in_full ? row.map != name : plain_name(row.map) != plain_name(name);
  });
  if (rows.empty() ||
      std::ranges::count(rows, rows[0].map, &ScenarioRow::map) != std::ssize(rows)) {
    throw InputError({scenario},
                     fmt::format("this scenario names several maps, and {} {}; give the scenario "
                                 "as the graph's 'file' to run them all",
                                 rows.empty() ? "none is" : "more than one is",
                                 name.empty() ? "this grid" : excerpt(name)));
  }
}

}  // namespace

fs::path find_named_map(const fs::path& named, const Location& where, const fs::path& scenario,
                        const std::vector<fs::path>& folders) {
  std::vector<fs::path> places =
      places_for_map(named, fs::absolute(scenario).lexically_normal().parent_path());
  for (const fs::path& folder : folders) {
    places.insert(places.end(), {folder / named, folder / "movingai" / named,
                                 folder / named.filename(), folder / "maps" / named.filename()});
  }
  for (const fs::path& place : places) {
    for (const char* suffix : {"", ".gz", ".bz2", ".xz"}) {
      const fs::path file = place.string() + suffix;
      if (std::error_code ignored; fs::is_regular_file(file, ignored)) return file;
    }
  }
  throw InputError(where,
                   fmt::format("cannot find the map {}; put it beside the scenario, or give its "
                               "path with 'map'",
                               excerpt(named.string())));
}

std::vector<ScenarioMap> find_scenario_maps(const fs::path& scenario,
                                            const std::vector<fs::path>& folders) {
  std::vector<ScenarioMap> maps;
  std::set<std::string> seen;
  std::multiset<fs::path> bare_names;
  for (const ScenarioRow& row : read_scenario_rows(scenario)) {
    if (!seen.insert(row.map).second) continue;
    maps.push_back({row.map, find_named_map(row.map, row.query.where, scenario, folders)});
    bare_names.insert(fs::path(row.map).filename());
  }
  for (ScenarioMap& map : maps) {
    const fs::path bare = fs::path(map.name).filename();
    if (bare_names.count(bare) == 1) map.name = bare;
  }
  return maps;
}

std::vector<ListedQuery> read_scenario(const fs::path& scenario, Source& grid, ListedFor listed) {
  const auto* map = std::get_if<GridMap>(&grid.graph);
  if (map == nullptr) {
    throw InputError({scenario}, "a scenario needs a grid; for other graphs use .p2p or .csv");
  }
  std::vector<ScenarioRow> rows = read_scenario_rows(scenario);
  const bool has_competition_rules =
      map->any_angle && !map->squeeze && map->straight == map->unit();
  if (listed == ListedFor::any_angle ? has_competition_rules : follows_benchmark_rules(*map)) {
    list_lengths(rows, listed);
  } else if (listed == ListedFor::any_angle) {
    grid.notes.emplace_back(
        "the listed lengths are not used, since they are for 'moves: any' "
        "without 'squeeze', in cells");
  }
  if (std::ranges::count(rows, rows[0].map, &ScenarioRow::map) != std::ssize(rows)) {
    keep_rows_for(rows, grid.map_name, scenario);
  } else if (plain_name(rows[0].map) != plain_name(grid.map_name)) {
    grid.notes.push_back(fmt::format("the scenario was made for a map named {}",
                                     excerpt(plain_name(rows[0].map).string())));
  }
  const NodeFinder finder(grid);
  const auto is_blocked = [&](const std::string& name) {
    const std::optional<NodeId> cell = finder.find(name);
    return cell && map->cells[*cell] == Cell::blocked;
  };
  const std::size_t impossible = std::ranges::count_if(rows, [&](const ScenarioRow& row) {
    return row.length.digits != 0 && (is_blocked(row.query.source) || is_blocked(row.query.target));
  });
  if (impossible > 0 && grid.removed.empty()) {
    grid.notes.push_back(
        fmt::format("the scenario lists a length for {} with a blocked end, so it seems made for "
                    "another version of this map",
                    counted(impossible, "row")));
  }
  std::vector<ListedQuery> queries;
  for (ScenarioRow& row : rows) {
    if (row.width != map->width || row.height != map->height) {
      throw InputError(row.query.where,
                       fmt::format("this row is for a map {} wide and {} high, but the grid is {} "
                                   "wide and {} high",
                                   row.width, row.height, map->width, map->height));
    }
    queries.push_back(std::move(row.query));
  }
  return queries;
}

}  // namespace pathlab::detail
