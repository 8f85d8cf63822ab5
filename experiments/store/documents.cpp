// The records that are stored as JSON or compressed, because nothing selects by their parts.

#include <algorithm>

#include <nlohmann/json.hpp>
#include <sqlite3.h>
#include <zlib.h>

#include <pathlab/experiments/store/database.hpp>

namespace pathlab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, x, y)

namespace detail {

using Json = nlohmann::json;

static void to_json(Json& json, const ConfigurationRecord& record) {
  json = {{"key", record.key},
          {"algorithm", record.algorithm},
          {"algorithm_id", record.algorithm_id},
          {"columns", record.columns},
          {"bound", record.bound ? Json(*record.bound) : Json()},
          {"notes", record.notes},
          {"counters", record.counters},
          {"code", record.code},
          {"keeps_paths", record.keeps_paths},
          {"anytime", record.anytime},
          {"is_audited", record.is_audited},
          {"is_reusable", record.is_reusable},
          {"partly_timed", record.partly_timed},
          {"queue", record.queue}};
  if (record.sweep) json["sweep"] = *record.sweep;
}

static void from_json(const Json& json, ConfigurationRecord& record) {
  json.at("key").get_to(record.key);
  json.at("algorithm").get_to(record.algorithm);
  json.at("algorithm_id").get_to(record.algorithm_id);
  json.at("columns").get_to(record.columns);
  if (!json.at("bound").is_null()) record.bound = json.at("bound").get<double>();
  json.at("notes").get_to(record.notes);
  // Format 1 lacks the rest.
  record.counters = json.value("counters", record.counters);
  record.code = json.value("code", "");
  if (json.contains("sweep")) record.sweep = json.at("sweep").get<Columns>();
  record.keeps_paths = json.value("keeps_paths", false);
  record.anytime = json.value("anytime", false);
  record.is_audited = json.value("is_audited", false);
  record.is_reusable = json.value("is_reusable", true);
  // Older stores lack this field. In them, only the heuristic `perfect` was partly timed.
  const auto names_perfect = [](const auto& column) { return column.second == "perfect"; };
  record.queue = json.value("queue", "");
  record.partly_timed =
      json.value("partly_timed", std::ranges::any_of(record.columns, names_perfect));
}

static void to_json(Json& json, const SolutionRow& solution) {
  json = {solution.cost, solution.bound ? Json(*solution.bound) : Json(), solution.expanded,
          solution.samples_ns};
}

static void from_json(const Json& json, SolutionRow& solution) {
  json.at(0).get_to(solution.cost);
  if (!json.at(1).is_null()) solution.bound = json.at(1).get<double>();
  json.at(2).get_to(solution.expanded);
  json.at(3).get_to(solution.samples_ns);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Picture::View, across, down, corner, size, path)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(GraphRecord, key, graph, graph_id, part, columns,
                                                inputs, unit, nodes, arcs, bytes, query_count,
                                                notes, configurations, content, structure,
                                                has_buckets, repeats, listed_tolerances,
                                                cost_tolerance)

namespace {

std::string encoded(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Record>
Record decoded(const SQLite::Column& column) {
  try {
    return Json::parse(column.getString()).get<Record>();
  } catch (const Json::exception&) {
    throw SQLite::Exception("a record is not valid JSON", SQLITE_CORRUPT);
  }
}

void bind_pixels(SQLite::Statement& statement, int slot, const Picture& picture) {
  uLongf size = compressBound(picture.pixels.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(picture.pixels.data()),
                picture.pixels.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  statement.bind(slot, packed.data(), static_cast<int>(size));
}

// From a result row that starts with query, width, height and pixels.
Picture unpacked_picture(SQLite::Statement& row, std::vector<Point> path) {
  Picture picture{.query = row.getColumn(0).getUInt(),
                  .width = row.getColumn(1).getUInt(),
                  .height = row.getColumn(2).getUInt(),
                  .path = std::move(path)};
  uLongf size = uLongf{picture.width} * picture.height;
  picture.pixels.resize(size);
  const std::string packed = row.getColumn(3).getString();
  if (uncompress(reinterpret_cast<Bytef*>(picture.pixels.data()), &size,
                 reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK) {
    throw SQLite::Exception("a picture cannot be unpacked", SQLITE_CORRUPT);
  }
  return picture;
}

using MapMarks = std::map<std::string, std::vector<Point>>;

}  // namespace

std::optional<SuiteRecord> read_current_suite(SQLite::Database& database) {
  SQLite::Statement latest(
      database, "SELECT key, name, file, text, resolved, seed, id FROM suites ORDER BY id DESC");
  if (!latest.executeStep()) return std::nullopt;
  const auto text = [&](int column) { return latest.getColumn(column).getString(); };
  SuiteRecord suite{text(0), text(1), text(2), text(3), text(4)};
  suite.seed = decoded<std::uint64_t>(latest.getColumn(5));
  SQLite::Statement graphs(database,
                           "SELECT record FROM suite_graphs WHERE suite = ? ORDER BY position");
  with(graphs, latest.getColumn(6).getInt64());
  while (graphs.executeStep()) suite.graphs.push_back(decoded<GraphRecord>(graphs.getColumn(0)));
  return suite;
}

void write_current_suite(SQLite::Database& database, const SuiteRecord& suite) {
  // Even for the suite that is current already, since a repair may have dropped some of these.
  SQLite::Statement add_graph(database, R"(
      INSERT INTO graphs (key, graph_id, unit, content) VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT (key) DO UPDATE SET graph_id = ?2, unit = ?3)");
  SQLite::Statement add_configuration(database, R"(
      INSERT INTO configurations (key, graph, algorithm_id) SELECT ?1, id, ?2 FROM graphs
      WHERE key = ?3 ON CONFLICT (key) DO UPDATE SET algorithm_id = ?2)");
  for (const GraphRecord& graph : suite.graphs) {
    with(add_graph, graph.key, graph.graph_id, graph.unit, graph.content).exec();
    for (const ConfigurationRecord& configuration : graph.configurations) {
      with(add_configuration, configuration.key, configuration.algorithm_id, graph.key).exec();
    }
  }
  if (read_current_suite(database) == suite) return;

  SQLite::Statement add_suite(database, "INSERT INTO suites VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)");
  with(add_suite, suite.key, suite.name, suite.file, suite.text, suite.resolved,
       std::to_string(suite.seed))
      .exec();
  const std::int64_t id = database.getLastInsertRowid();
  SQLite::Statement add_record(database, "INSERT INTO suite_graphs VALUES (?, ?, ?, NULL)");
  int position = 0;
  for (const GraphRecord& graph : suite.graphs)
    with(add_record, id, position++, encoded(graph)).exec();
}

std::int64_t write_sitting(SQLite::Database& database, const std::string& suite_key,
                           const Sitting& sitting) {
  // The random token tells sittings apart when stores are merged.
  SQLite::Statement add(
      database,
      "INSERT INTO sittings VALUES (NULL, hex(randomblob(16)), ?, ?, ?, ?, ?, ?, ?, NULL)");
  with(add, suite_key, sitting.started, sitting.build, sitting.jobs, sitting.shard,
       sitting.shard_count, encoded(sitting.details))
      .exec();
  return database.getLastInsertRowid();
}

std::vector<StoredSitting> read_sittings(SQLite::Database& database) {
  SQLite::Statement all(database, R"(
      SELECT id, suite_key, started, build, details, jobs, shard, shard_count FROM sittings
      ORDER BY started, id)");
  std::vector<StoredSitting> sittings;
  while (all.executeStep()) {
    sittings.push_back({{all.getColumn(2).getString(), all.getColumn(3).getString(),
                         decoded<Columns>(all.getColumn(4)), all.getColumn(5).getInt(),
                         all.getColumn(6).getInt(), all.getColumn(7).getInt()},
                        all.getColumn(0).getInt64(),
                        all.getColumn(1).getString()});
  }
  return sittings;
}

std::optional<std::string> encode_counters(const RunRow& row) {
  return row.counters.empty() ? std::nullopt : std::optional(encoded(row.counters));
}

void decode_counters(const SQLite::Column& column, RunRow& row) {
  row.counters.clear();
  if (!column.isNull()) row.counters = decoded<decltype(row.counters)>(column);
}

std::optional<std::string> encode_solutions(const RunRow& row) {
  return row.solutions.empty() ? std::nullopt : std::optional(encoded(row.solutions));
}

std::vector<SolutionRow> decode_solutions(const SQLite::Column& column) {
  return column.isNull() ? std::vector<SolutionRow>{} : decoded<std::vector<SolutionRow>>(column);
}

void write_picture(SQLite::Database& database, std::int64_t configuration, const Picture& picture) {
  SQLite::Statement add(database, "REPLACE INTO pictures VALUES (?1, ?2, ?3, ?4, ?6, ?5, NULL)");
  const Json marks = picture.views.empty() ? Json(picture.path) : Json{{"views", picture.views}};
  with(add, configuration, picture.query, picture.width, picture.height, encoded(marks));
  bind_pixels(add, 6, picture);
  add.exec();
}

std::optional<Picture> read_picture(SQLite::Database& database, const std::string& key) {
  SQLite::Statement find(database, R"(
      SELECT query, width, height, pixels, path FROM pictures
      JOIN configurations ON id = configuration WHERE key = ?)");
  if (!with(find, key).executeStep()) return std::nullopt;
  const SQLite::Column marks = find.getColumn(4);
  if (!marks.getString().starts_with('{'))
    return unpacked_picture(find, decoded<std::vector<Point>>(marks));
  Picture picture = unpacked_picture(find, {});
  picture.views = decoded<std::map<std::string, std::vector<Picture::View>>>(marks)["views"];
  return picture;
}

void write_error_map(SQLite::Database& database, std::int64_t configuration, const ErrorMap& map) {
  const Picture& picture = map.picture;
  const MapMarks marks{
      {"path", picture.path}, {"best_path", map.best_path}, {"culprit", map.culprit}};
  SQLite::Statement add(database,
                        "REPLACE INTO error_maps VALUES (?1, ?2, ?3, ?4, ?7, ?5, ?6, NULL)");
  with(add, configuration, picture.query, picture.width, picture.height, encoded(marks),
       map.remark);
  bind_pixels(add, 7, picture);
  add.exec();
}

std::vector<ErrorMap> read_error_maps(SQLite::Database& database, const std::string& key) {
  SQLite::Statement find(database, R"(
      SELECT query, width, height, pixels, marks, remark FROM error_maps
      JOIN configurations ON id = configuration WHERE key = ? ORDER BY query)");
  std::vector<ErrorMap> maps;
  for (with(find, key); find.executeStep();) {
    auto marks = decoded<MapMarks>(find.getColumn(4));
    maps.push_back({unpacked_picture(find, marks["path"]), marks["best_path"], marks["culprit"],
                    find.getColumn(5).getString()});
  }
  return maps;
}

}  // namespace detail
}  // namespace pathlab
