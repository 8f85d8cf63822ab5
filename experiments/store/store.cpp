#include <fmt/format.h>

#include <pathlab/experiments/store/database.hpp>
#include <pathlab/experiments/store/file_lock.hpp>
#include <pathlab/experiments/store/store.hpp>

namespace pathlab::detail {
namespace {

SQLite::Database open_for_writing(const std::filesystem::path& folder, bool fresh) {
  if (fresh) {
    // In this order a kill in between is harmless: SQLite ignores a journal with no database.
    remove(store_file(folder));
    remove(store_file(folder) += "-journal");
  }
  return open_database(folder, true);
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
         row.fault, row.cost, row.path_edges, row.expanded, row.necessary, row.reexpanded,
         row.generated, row.peak_open, row.memory_bytes, row.lower_bound,
         fmt::format("[{}]", fmt::join(row.samples_ns, ",")));
    if (add_run.exec() == 1) return;
    with(keep_run, configuration, row.query).exec();
    with(drop_run, configuration, row.query).exec();
    add_run.reset();
    add_run.exec();
  }

  FileLock lock;
  SQLite::Database database;
  SQLite::Statement find_graph{database, "SELECT id FROM graphs WHERE key = ?"};
  SQLite::Statement find_configuration{database, "SELECT id FROM configurations WHERE key = ?"};
  SQLite::Statement find_sittings{database, R"(
      SELECT query, sitting FROM runs JOIN configurations ON id = configuration WHERE key = ?)"};
  SQLite::Statement add_query{database, "REPLACE INTO queries VALUES (?,?,?,?,?,?,?,?)"};
  SQLite::Statement add_run{database,
                            "INSERT OR IGNORE INTO runs VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"};
  SQLite::Statement keep_run{
      database, "REPLACE INTO replaced_runs SELECT * FROM runs WHERE configuration=? AND query=?"};
  SQLite::Statement drop_run{database, "DELETE FROM runs WHERE configuration = ? AND query = ?"};
  SQLite::Statement set_footprint{database, R"(
      UPDATE configurations SET preprocessing_ns = ?2, preprocessing_bytes = ?3,
        workspace_bytes = max(coalesce(workspace_bytes, ?1), coalesce(?1, workspace_bytes))
      WHERE id = ?4)"};
};

Store::Store(const std::filesystem::path& folder, bool fresh)
    : folder_(folder),
      connection_(explaining(folder, [&] { return std::make_unique<Connection>(folder, fresh); })) {
}

Store::~Store() = default;

void Store::begin(const SuiteRecord& suite, const Sitting& sitting) {
  explaining(folder_, [&] {
    WriteTransaction transaction(connection_->database);
    write_current_suite(connection_->database, suite);
    sitting_ = write_sitting(connection_->database, suite.key, sitting);
    transaction.commit();
  });
}

std::vector<std::int64_t> Store::sittings_of(const std::string& configuration_key,
                                             std::size_t query_count) const {
  return explaining(folder_, [&] {
    std::vector<std::int64_t> sittings(query_count);
    SQLite::Statement& rows = with(connection_->find_sittings, configuration_key);
    while (rows.executeStep()) {
      const std::size_t query = rows.getColumn(0).getUInt();
      if (query < query_count) sittings[query] = rows.getColumn(1).getInt64();
    }
    return sittings;
  });
}

bool Store::has_rows_from_other_builds() const {
  return explaining(folder_, [&] {
    SQLite::Statement find(connection_->database, R"(
        SELECT 1 FROM sittings WHERE build <> (SELECT build FROM sittings WHERE id = ?)
        AND id IN (SELECT sitting FROM runs))");
    return with(find, sitting_).executeStep();
  });
}

void Store::commit(const Block& block) {
  explaining(folder_, [&] {
    Connection& store = *connection_;
    WriteTransaction transaction(store.database);
    const std::int64_t graph = id_of(store.find_graph, block.graph_key);
    for (const QueryRow& row : block.queries) {
      with(store.add_query, graph, row.query, row.source, row.target, row.rank, row.listed_cost,
           row.optimal_cost, row.oracle_ns)
          .exec();
    }
    for (const Block::Runs& runs : block.runs) {
      const std::int64_t configuration = id_of(store.find_configuration, runs.configuration_key);
      for (const RunRow& row : runs.rows) store.write_row(configuration, sitting_, row);
      with(store.set_footprint, runs.footprint.workspace_bytes, runs.footprint.preprocessing_ns,
           runs.footprint.preprocessing_bytes, configuration)
          .exec();
      if (runs.picture) write_picture(store.database, configuration, *runs.picture);
    }
    transaction.commit();
  });
}

void Store::absorb(const SuiteRecord& suite, const std::filesystem::path& other_folder) {
  explaining(folder_, [&] { copy_rows(connection_->database, suite, other_folder); });
}

}  // namespace pathlab::detail
