#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <pathlab/experiments/store/database.hpp>
#include <pathlab/experiments/store/file_lock.hpp>
#include <pathlab/experiments/store/schema.hpp>
#include <pathlab/experiments/store/store.hpp>
#include <pathlab/experiments/verify/verdict.hpp>

namespace pathlab::detail {
namespace {

SQLite::Database open_for_writing(const std::filesystem::path& folder, bool fresh) {
  if (fresh) {
    // In this order a kill in between is harmless: SQLite ignores a journal with no database.
    remove(store_file(folder));
    remove(store_file(folder) += "-journal");
  }
  SQLite::Database database = open_database(folder, Access::write);
  // Without these, each graph of a suite would scan the rows of all the others.
  database.exec(R"(
      CREATE INDEX IF NOT EXISTS graphs_by_content ON graphs (content);
      CREATE INDEX IF NOT EXISTS configurations_by_graph ON configurations (graph))");
  return database;
}

std::string insertion(std::string_view verb, const StoreTable& table) {
  return fmt::format("{} INTO {} ({}) VALUES ({})", verb, table.name, table.names(), table.slots());
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::int64_t id_of(SQLite::Statement& lookup, const std::string& key) {
  if (!with(lookup, key).executeStep()) throw std::logic_error("a block is not of the suite");
  const std::int64_t id = lookup.getColumn(0).getInt64();
  lookup.reset();
  return id;
}

}  // namespace

struct Store::Connection {
  Connection(const std::filesystem::path& folder, bool fresh)
      : lock(folder / ".lock", FileLock::refuse), database(open_for_writing(folder, fresh)) {}

  void write_row(std::int64_t configuration, std::int64_t sitting, const RunRow& row) {
    with(add_run, configuration, row.query, sitting, std::string(status_name(row.status)),
         row.fault, row.cost, fmt::format("[{}]", fmt::join(row.samples_ns, ",")),
         encode_counters(row), unless_empty(row.path), unless_empty(row.clock),
         encode_solutions(row), unless_empty(row.limit), unless_empty(row.culprit),
         unless_empty(row.culprit_cause), row.culprit_estimate, row.culprit_distance);
    // The measures and the counts are the last columns.
    auto slot = static_cast<int>(add_run.getBindParameterCount() - std::size(row_measures) -
                                 std::size(row_counts));
    for (const auto& measure : row_measures) bind_value(add_run, ++slot, row.*measure.field);
    for (const RowCount& count : row_counts) bind_value(add_run, ++slot, row.*count.field);
    if (add_run.exec() == 1) return;
    set_aside(configuration, row.query);
    add_run.reset();
    add_run.exec();
  }

  void set_aside(std::int64_t configuration, std::uint32_t query) {
    with(keep_run, configuration, query).exec();
    with(drop_run, configuration, query).exec();
  }

  static bool has_flag(SQLite::Statement& lookup, const std::string& key) {
    const bool is_set = with(lookup, key).executeStep() && lookup.getColumn(0).getInt() != 0;
    lookup.reset();
    return is_set;
  }

  FileLock lock;
  SQLite::Database database;
  SQLite::Statement find_graph{database, "SELECT id FROM graphs WHERE key = ?"};
  SQLite::Statement find_configuration{database, "SELECT id FROM configurations WHERE key = ?"};
  // A process may have failed, or memory run out, for a temporary reason. Such rows count as
  // missing.
  SQLite::Statement find_sittings{database, R"(
      SELECT query, sitting FROM runs JOIN configurations ON id = configuration
      WHERE key = ? AND status <> 'failed' AND limit_hit IS NOT ?)"};
  SQLite::Statement find_unfinished{database,
                                    "SELECT unfinished FROM configurations WHERE key = ?"};
  SQLite::Statement find_cached{database,
                                "SELECT preprocessing_cached FROM configurations WHERE key = ?"};
  SQLite::Statement find_unknown_optimum{database, R"(
      SELECT 1 FROM graphs CROSS JOIN queries ON graph = id WHERE key = ? AND reference = 'none')"};
  SQLite::Statement add_query{database, insertion("REPLACE", store_table("queries"))};
  SQLite::Statement add_run{database, insertion("INSERT OR IGNORE", store_table("runs"))};
  SQLite::Statement keep_run{
      database, "REPLACE INTO replaced_runs SELECT * FROM runs WHERE configuration=? AND query=?"};
  SQLite::Statement drop_run{database, "DELETE FROM runs WHERE configuration = ? AND query = ?"};
  SQLite::Statement set_footprint{database, R"(
      UPDATE configurations SET preprocessing_ns = ?2, preprocessing_bytes = ?3,
        preprocessing_cached = ?5,
        workspace_bytes = max(coalesce(workspace_bytes, ?1), coalesce(?1, workspace_bytes))
      WHERE id = ?4)"};
};

Store::Store(const std::filesystem::path& folder, bool fresh)
    : folder_(folder),
      connection_(explaining(folder, [&] { return std::make_unique<Connection>(folder, fresh); })) {
}

Store::~Store() = default;

std::optional<SuiteRecord> Store::current_suite() const {
  return explaining(folder_, [&] { return read_current_suite(connection_->database); });
}

void Store::begin(const SuiteRecord& suite, const Sitting& sitting) {
  explaining(folder_, [&] {
    SQLite::Transaction transaction(connection_->database, exclusive);
    write_current_suite(connection_->database, suite);
    sitting_ = write_sitting(connection_->database, suite.key, sitting);
    token_ = connection_->database
                 .execAndGet(fmt::format("SELECT token FROM sittings WHERE id = {}", sitting_))
                 .getString();
    transaction.commit();
  });
}

std::vector<std::int64_t> Store::sittings_of(const std::string& configuration_key,
                                             std::size_t query_count) const {
  return explaining(folder_, [&] {
    std::vector<std::int64_t> sittings(query_count);
    SQLite::Statement& rows =
        with(connection_->find_sittings, configuration_key, std::string(free_memory_limit));
    while (rows.executeStep()) {
      const std::size_t query = rows.getColumn(0).getUInt();
      if (query < query_count) sittings[query] = rows.getColumn(1).getInt64();
    }
    return sittings;
  });
}

bool Store::has_cached_preprocessing(const std::string& configuration_key) const {
  return explaining(
      folder_, [&] { return Connection::has_flag(connection_->find_cached, configuration_key); });
}

bool Store::is_unfinished(const std::string& configuration_key) const {
  return explaining(folder_, [&] {
    return Connection::has_flag(connection_->find_unfinished, configuration_key);
  });
}

void Store::mark_unfinished(const std::vector<std::string>& configuration_keys, bool unfinished) {
  explaining(folder_, [&] {
    SQLite::Transaction transaction(connection_->database, exclusive);
    SQLite::Statement mark(connection_->database,
                           "UPDATE configurations SET unfinished = ? WHERE key = ?");
    for (const std::string& key : configuration_keys) with(mark, unfinished ? 1 : 0, key).exec();
    transaction.commit();
  });
}

void Store::set_aside(const std::map<std::string, std::vector<std::uint32_t>>& queries) {
  explaining(folder_, [&] {
    Connection& store = *connection_;
    SQLite::Transaction transaction(store.database, exclusive);
    SQLite::Statement forget_workspace(
        store.database, "UPDATE configurations SET workspace_bytes = NULL WHERE id = ?");
    SQLite::Statement forget_picture(store.database,
                                     "DELETE FROM pictures WHERE configuration = ?");
    SQLite::Statement forget_maps(store.database, "DELETE FROM error_maps WHERE configuration = ?");
    for (const auto& [key, its_queries] : queries) {
      const std::int64_t configuration = id_of(store.find_configuration, key);
      for (const std::uint32_t query : its_queries) store.set_aside(configuration, query);
      with(forget_workspace, configuration).exec();
      with(forget_picture, configuration).exec();
      with(forget_maps, configuration).exec();
    }
    transaction.commit();
  });
}

StoredOptima Store::optima_of(const std::string& content) const {
  return explaining(folder_, [&] {
    SQLite::Statement rows(connection_->database, R"(
        SELECT ends, optimal_cost, oracle_ns, oracle_sitting
        FROM graphs CROSS JOIN queries ON graph = id
        WHERE content = ? AND reference = 'boost')");
    with(rows, content);
    StoredOptima optima;
    while (rows.executeStep()) {
      TimedOptimum& stored = optima[rows.getColumn(0).getString()];
      stored = {{Reference::boost}, rows.getColumn(2).getInt64(), rows.getColumn(3).getString()};
      if (!rows.isColumnNull(1)) stored.optimum.cost = rows.getColumn(1).getInt64();
    }
    return optima;
  });
}

void Store::commit(std::span<const Block> blocks) {
  explaining(folder_, [&] {
    Connection& store = *connection_;
    SQLite::Transaction transaction(store.database, exclusive);
    for (const Block& block : blocks) {
      const std::int64_t graph = id_of(store.find_graph, block.graph_key);
      for (const QueryRow& row : block.queries) {
        with(store.add_query, graph, row.query, row.source, row.target, row.rank, row.listed_cost,
             row.optimal_cost, row.oracle_ns, std::string(reference_name(row.reference)), row.key,
             row.bucket, row.oracle_sitting.empty() ? token_ : row.oracle_sitting)
            .exec();
      }
      for (const Block::Runs& runs : block.runs) {
        const std::int64_t configuration = id_of(store.find_configuration, runs.configuration_key);
        for (const RunRow& row : runs.rows) store.write_row(configuration, sitting_, row);
        with(store.set_footprint, runs.footprint.workspace_bytes, runs.footprint.preprocessing_ns,
             runs.footprint.preprocessing_bytes, configuration, runs.footprint.is_cached ? 1 : 0)
            .exec();
        if (runs.picture) write_picture(store.database, configuration, *runs.picture);
      }
    }
    transaction.commit();
  });
}

std::optional<std::uint32_t> Store::pictured_query(const std::string& configuration_key) const {
  const std::optional<Picture> picture =
      explaining(folder_, [&] { return read_picture(connection_->database, configuration_key); });
  return picture ? std::optional(picture->query) : std::nullopt;
}

void Store::replace_picture(const std::string& configuration_key, const Picture& picture) {
  explaining(folder_, [&] {
    write_picture(connection_->database, id_of(connection_->find_configuration, configuration_key),
                  picture);
  });
}

std::map<std::uint32_t, double> Store::cost_ratios(const std::string& configuration_key) const {
  return explaining(folder_, [&] {
    SQLite::Statement rows(connection_->database, R"(
        SELECT runs.query, iif(cost > optimal_cost, coalesce(1.0 * cost / optimal_cost, 9e999), 1)
        FROM configurations JOIN runs ON configuration = id
        JOIN queries ON queries.graph = configurations.graph AND queries.query = runs.query
        WHERE key = ? AND status NOT IN ('invalid', 'failed'))");
    std::map<std::uint32_t, double> ratios;
    for (with(rows, configuration_key); rows.executeStep();)
      ratios[rows.getColumn(0).getUInt()] = rows.getColumn(1).getDouble();
    return ratios;
  });
}

bool Store::has_error_map(const std::string& configuration_key, std::uint32_t query) const {
  return explaining(folder_, [&] {
    SQLite::Statement find(connection_->database, R"(
        SELECT 1 FROM error_maps JOIN configurations ON id = configuration
        WHERE key = ? AND query = ?)");
    return with(find, configuration_key, query).executeStep();
  });
}

void Store::add_error_map(const std::string& configuration_key, const ErrorMap& map) {
  explaining(folder_, [&] {
    write_error_map(connection_->database,
                    id_of(connection_->find_configuration, configuration_key), map);
  });
}

void Store::cross_check(const GraphRecord& graph) {
  explaining(folder_, [&] {
    Connection& store = *connection_;
    const bool lacks_optima = with(store.find_unknown_optimum, graph.key).executeStep();
    store.find_unknown_optimum.reset();
    if (!lacks_optima) return;
    SQLite::Transaction transaction(store.database, exclusive);
    // Beside min(), SQLite gives the other columns of the row that has it.
    SQLite::Statement beaten(store.database, R"(
        SELECT query, cost, best, rival, status, solutions FROM runs JOIN (
          SELECT query, min(cost) AS best, algorithm_id AS rival
          FROM configurations CROSS JOIN runs ON id = configuration
          WHERE graph = ?1 AND status IN ('unproven', 'limit') GROUP BY query) USING (query)
        WHERE configuration = ?2 AND status IN ('unproven', 'limit') AND cost > best)");
    SQLite::Statement convict(store.database, R"(
        UPDATE runs SET status = 'wrong', fault = ?, necessary = NULL, lower_bound = NULL
        WHERE configuration = ? AND query = ?)");
    for (const ConfigurationRecord& record : graph.configurations) {
      const std::int64_t configuration = id_of(store.find_configuration, record.key);
      std::map<std::int64_t, std::string> faults;
      for (with(beaten, id_of(store.find_graph, graph.key), configuration); beaten.executeStep();) {
        std::vector<SolutionRow> claims = decode_solutions(beaten.getColumn(5));
        // A search that a limit stopped promises nothing of its final cost, so only the bounds of
        // its solutions are checked.
        if (beaten.getColumn(4).getString() == status_name(Status::unproven))
          claims.push_back({beaten.getColumn(1).getInt64(), record.bound});
        std::string& fault = faults[beaten.getColumn(0).getInt64()];
        for (const SolutionRow& claim : claims) {
          if (!fault.empty()) break;
          fault = refutation(claim.cost, claim.bound,
                             beaten.getColumn(2).getInt64() + graph.cost_tolerance,
                             beaten.getColumn(3).getString(), graph.unit);
        }
      }
      for (const auto& [query, fault] : faults) {
        if (!fault.empty()) with(convict, fault, configuration, query).exec();
      }
    }
    transaction.commit();
  });
}

void Store::absorb(const SuiteRecord& suite, const std::filesystem::path& other_folder) {
  explaining(folder_, [&] { copy_rows(connection_->database, suite, other_folder); });
  for (const GraphRecord& graph : suite.graphs) cross_check(graph);
}

void Store::rewrite(const Rewording& text, const Rewording& fault, const Rewording& host) {
  const auto call = [](sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    const auto& rewording = *static_cast<const Rewording*>(sqlite3_user_data(context));
    const auto* old = reinterpret_cast<const char*>(sqlite3_value_text(values[0]));
    if (old != nullptr) sqlite3_result_text(context, rewording(old).c_str(), -1, SQLITE_TRANSIENT);
  };
  explaining(folder_, [&] {
    SQLite::Database& database = connection_->database;
    database.createFunction("new_text", 1, true, const_cast<Rewording*>(&text), call);
    database.createFunction("new_fault", 1, true, const_cast<Rewording*>(&fault), call);
    database.createFunction("new_host", 1, true, const_cast<Rewording*>(&host), call);
    database.exec(R"(
        DELETE FROM replaced_runs;
        UPDATE runs SET fault = new_fault(fault), path = new_text(path), culprit = new_text(culprit)
          WHERE fault <> '' OR path IS NOT NULL OR culprit IS NOT NULL;
        UPDATE error_maps SET remark = new_text(remark);
        UPDATE queries SET source = new_text(source), target = new_text(target);
        UPDATE sittings SET details = json_set(details,
          '$.host', new_host(json_extract(details, '$.host')),
          '$.system', new_text(json_extract(details, '$.system')));
        VACUUM)");
  });
}

}  // namespace pathlab::detail
