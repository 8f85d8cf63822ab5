#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <set>

#include <sqlite3.h>

#include <pathlab/experiments/store/database.hpp>
#include <pathlab/generators/input_error.hpp>

namespace pathlab::detail {
namespace {

// Reads a result row from left to right.
class Fields {
 public:
  explicit Fields(SQLite::Statement& statement) : statement_(statement) {}

  SQLite::Column next() { return statement_.getColumn(index_++); }

  template <class... Number>
  void read(std::optional<Number>&... numbers) {
    (read_one(numbers), ...);
  }

 private:
  template <class Number>
  void read_one(std::optional<Number>& number) {
    const SQLite::Column column = next();
    number = column.isNull() ? std::nullopt : std::optional(static_cast<Number>(column));
  }

  SQLite::Statement& statement_;
  int index_ = 0;
};

// The one of `all` that has this name.
auto named(std::string_view name, const auto& all, const auto& name_of) {
  for (const auto item : all) {
    if (name_of(item) == name) return item;
  }
  throw SQLite::Exception("a row has an unknown status or reference", SQLITE_CORRUPT);
}

std::string rows_statement() {
  std::string counts;
  for (const auto& measure : row_measures) counts.append(", ").append(measure.name);
  for (const RowCount& count : row_counts) counts.append(", ").append(count.name);
  return R"(
      SELECT runs.query, sitting, bucket,
        coalesce((SELECT id FROM sittings WHERE token = oracle_sitting), sitting), source, target, status, reference, fault, samples_ns, counters,
        path, clock, solutions, limit_hit, culprit, culprit_cause, culprit_estimate,
        culprit_distance, rank, listed_cost, optimal_cost, oracle_ns, cost)" +
         counts + R"(
      FROM configurations JOIN runs ON configuration = id
      JOIN queries ON queries.graph = configurations.graph AND queries.query = runs.query
      WHERE key = ? ORDER BY runs.query)";
}

// The text is a JSON array of integers, "[12,11,14]".
void read_samples(std::string_view text, std::vector<std::int64_t>& samples) {
  samples.clear();
  for (std::size_t start = 1; start + 1 < text.size();) {
    const auto [end, error] =
        std::from_chars(text.data() + start, text.data() + text.size(), samples.emplace_back());
    if (error != std::errc{}) throw SQLite::Exception("a timing is not a number", SQLITE_CORRUPT);
    start = end - text.data() + 1;
  }
}

// An outside solver names its counters only in its replies.
void add_counters_found_in_rows(SQLite::Database& database, SuiteRecord& suite) {
  SQLite::Statement names(database, R"(
      SELECT DISTINCT counter.key
      FROM configurations JOIN runs ON configuration = configurations.id, json_each(counters) counter
      WHERE configurations.key = ? ORDER BY 1)");
  for (GraphRecord& graph : suite.graphs) {
    for (ConfigurationRecord& configuration : graph.configurations) {
      if (!configuration.columns.contains("algorithm.command")) continue;
      for (with(names, configuration.key); names.executeStep();) {
        const std::string name = names.getColumn(0).getString();
        if (std::ranges::count(configuration.counters, name) == 0)
          configuration.counters.push_back(name);
      }
    }
  }
}

}  // namespace

std::optional<std::int64_t> median_ns(std::vector<std::int64_t> samples) {
  if (samples.empty()) return std::nullopt;
  std::ranges::sort(samples);
  return std::midpoint(samples[(samples.size() - 1) / 2], samples[samples.size() / 2]);
}

std::optional<double> StoredRow::best_known_ratio() const {
  if (!run.cost || !query.best_known_cost || is_fault(run.status)) return std::nullopt;
  if (run.cost == query.best_known_cost) return 1;  // also when both are 0
  return static_cast<double>(*run.cost) / static_cast<double>(*query.best_known_cost);
}

struct StoreReader::Snapshot {
  explicit Snapshot(const std::filesystem::path& folder)
      : database(open_database(folder, Access::read)) {}

  SQLite::Database database;
  SQLite::Transaction unchanging{database};
  SQLite::Statement rows{database, rows_statement()};
  SQLite::Statement footprint{database, R"(
      SELECT workspace_bytes, preprocessing_ns, preprocessing_bytes, preprocessing_cached
      FROM configurations WHERE key = ?)"};
  SQLite::Statement unproven_costs{database, R"(
      SELECT query, cost FROM configurations JOIN runs ON configuration = id
      WHERE key = ? AND status IN ('unproven', 'limit') AND cost IS NOT NULL)"};
  // Of the graph that was last asked about: its configurations' keys, and by query its least costs.
  std::set<std::string> rivals;
  std::map<std::uint32_t, Cost> best_costs;
};

StoreReader::StoreReader(const std::filesystem::path& folder) : folder_(folder) {
  explaining(folder_, [&] {
    snapshot_ = std::make_unique<Snapshot>(folder);
    std::optional<SuiteRecord> suite = read_current_suite(snapshot_->database);
    if (!suite)
      throw InputError({store_file(folder)},
                       "there is no record of a suite here; `pathlab run` writes it");
    suite_ = std::move(*suite);
    add_counters_found_in_rows(snapshot_->database, suite_);
  });
}

StoreReader::~StoreReader() = default;

std::vector<StoredSitting> StoreReader::sittings() const {
  return explaining(folder_, [&] { return read_sittings(snapshot_->database); });
}

std::optional<Cost> StoreReader::best_known_cost(const ConfigurationRecord& configuration,
                                                 std::uint32_t query) const {
  Snapshot& known = *snapshot_;
  if (!known.rivals.contains(configuration.key)) {
    known.rivals = {configuration.key};
    known.best_costs.clear();
    for (const GraphRecord& graph : suite_.graphs) {
      if (std::ranges::count(graph.configurations, configuration.key, &ConfigurationRecord::key) ==
          0)
        continue;
      for (const ConfigurationRecord& rival : graph.configurations) known.rivals.insert(rival.key);
    }
    for (const std::string& key : known.rivals) {
      for (SQLite::Statement& costs = with(known.unproven_costs, key); costs.executeStep();) {
        const Cost cost = costs.getColumn(1).getInt64();
        Cost& best = known.best_costs.try_emplace(costs.getColumn(0).getUInt(), cost).first->second;
        best = std::min(best, cost);
      }
    }
  }
  const auto found = known.best_costs.find(query);
  return found == known.best_costs.end() ? std::nullopt : std::optional(found->second);
}

void StoreReader::for_each_row(const ConfigurationRecord& configuration,
                               const std::function<void(const StoredRow&)>& visit) const {
  explaining(folder_, [&] {
    SQLite::Statement& rows = with(snapshot_->rows, configuration.key);
    StoredRow row;
    auto& [query, run, sitting, oracle_sitting] = row;
    while (rows.executeStep()) {
      Fields fields(rows);
      query.query = run.query = fields.next().getUInt();
      sitting = fields.next().getInt64();
      fields.read(query.bucket);
      oracle_sitting = fields.next().getInt64();
      query.source = fields.next().getText();
      query.target = fields.next().getText();
      run.status = named(fields.next().getText(), all_statuses, status_name);
      query.reference = named(fields.next().getText(), all_references, reference_name);
      // Older stores have no name for what parity decided.
      if (run.status == Status::unreachable && query.reference == Reference::none)
        query.reference = Reference::proof;
      run.fault = fields.next().getText();
      read_samples(fields.next().getText(), run.samples_ns);
      decode_counters(fields.next(), run);
      run.path = fields.next().getText();
      run.clock = fields.next().getText();
      run.solutions = decode_solutions(fields.next());
      run.limit = fields.next().getText();
      run.culprit = fields.next().getText();
      run.culprit_cause = fields.next().getText();
      fields.read(run.culprit_estimate, run.culprit_distance);
      fields.read(query.rank, query.listed_cost, query.optimal_cost, query.oracle_ns, run.cost);
      for (const auto& measure : row_measures) fields.read(run.*measure.field);
      for (const RowCount& count : row_counts) fields.read(run.*count.field);
      query.best_known_cost = query.reference == Reference::none && run.status != Status::invalid
                                  ? best_known_cost(configuration, query.query)
                                  : std::nullopt;
      visit(row);
    }
  });
}

Footprint StoreReader::footprint(const ConfigurationRecord& configuration) const {
  return explaining(folder_, [&] {
    Footprint footprint;
    if (!with(snapshot_->footprint, configuration.key).executeStep()) return footprint;
    Fields fields(snapshot_->footprint);
    fields.read(footprint.workspace_bytes);
    footprint.preprocessing_ns = fields.next().getInt64();
    footprint.preprocessing_bytes = fields.next().getInt64();
    footprint.is_cached = fields.next().getInt() != 0;
    return footprint;
  });
}

std::optional<Picture> StoreReader::picture(const ConfigurationRecord& configuration) const {
  return explaining(folder_, [&] { return read_picture(snapshot_->database, configuration.key); });
}

std::vector<ErrorMap> StoreReader::error_maps(const ConfigurationRecord& configuration) const {
  return explaining(folder_,
                    [&] { return read_error_maps(snapshot_->database, configuration.key); });
}

}  // namespace pathlab::detail
