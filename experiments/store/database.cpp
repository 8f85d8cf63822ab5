#include <fmt/core.h>
#include <sqlite3.h>

#include <pathlab/experiments/store/database.hpp>
#include <pathlab/generators/input_error.hpp>

namespace pathlab::detail {
namespace {

constexpr int store_format = 1;
constexpr int application_id = 0x504c4142;  // "PLAB"
// A commit waits while a report reads, and the other way round.
constexpr int patience_ms = 10 * 60 * 1000;

constexpr const char* run_columns = R"(
  configuration INTEGER NOT NULL REFERENCES configurations, query INTEGER NOT NULL,
  sitting INTEGER NOT NULL REFERENCES sittings, status TEXT NOT NULL, fault TEXT NOT NULL,
  cost INTEGER, path_edges INTEGER, expanded INTEGER, necessary INTEGER, reexpanded INTEGER,
  generated INTEGER, peak_open INTEGER, memory_bytes INTEGER, lower_bound INTEGER,
  samples_ns TEXT NOT NULL)";

// docs/store.md explains each table. Any change here needs a new `store_format`.
constexpr const char* schema = R"(
CREATE TABLE suites (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, file TEXT NOT NULL,
  text TEXT NOT NULL, resolved TEXT NOT NULL, seed TEXT NOT NULL);
CREATE TABLE suite_graphs (
  suite INTEGER NOT NULL REFERENCES suites, position INTEGER NOT NULL, record TEXT NOT NULL,
  PRIMARY KEY (suite, position));
CREATE TABLE sittings (
  id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, suite_key TEXT NOT NULL,
  started TEXT NOT NULL, build TEXT NOT NULL, jobs INTEGER NOT NULL, shard INTEGER NOT NULL,
  shard_count INTEGER NOT NULL, details TEXT NOT NULL);
CREATE TABLE graphs (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, graph_id TEXT NOT NULL, unit INTEGER NOT NULL);
CREATE TABLE configurations (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, graph INTEGER NOT NULL REFERENCES graphs,
  algorithm_id TEXT NOT NULL, workspace_bytes INTEGER, preprocessing_ns INTEGER,
  preprocessing_bytes INTEGER);
CREATE TABLE queries (
  graph INTEGER NOT NULL REFERENCES graphs, query INTEGER NOT NULL, source TEXT NOT NULL,
  target TEXT NOT NULL, rank INTEGER, listed_cost REAL, optimal_cost INTEGER, oracle_ns INTEGER,
  PRIMARY KEY (graph, query)) WITHOUT ROWID;
CREATE TABLE runs ({0},
  PRIMARY KEY (configuration, query)) WITHOUT ROWID;
CREATE TABLE replaced_runs ({0},
  PRIMARY KEY (configuration, query, sitting)) WITHOUT ROWID;
CREATE TABLE pictures (
  configuration INTEGER PRIMARY KEY REFERENCES configurations, query INTEGER NOT NULL,
  width INTEGER NOT NULL, height INTEGER NOT NULL, pixels BLOB NOT NULL, path TEXT NOT NULL);
PRAGMA application_id = {1};
PRAGMA user_version = {2};
)";

void check_format(SQLite::Database& database, const Location& where) {
  if (database.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw InputError(where, "this database was not written by pathlab; use another folder");
  }
  const int format = database.execAndGet("PRAGMA user_version").getInt();
  if (format > store_format) {
    throw InputError(where, fmt::format("these results are in format {}, newer than the format {} "
                                        "that this pathlab reads; use a newer pathlab",
                                        format, store_format));
  }
  // SQLite would read the missing end of a cut-off last page as zeros.
  const auto page_size = database.execAndGet("PRAGMA page_size").getUInt();
  if (std::filesystem::file_size(where.file) % page_size != 0 ||
      database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
    throw SQLite::Exception("it fails SQLite's integrity check", SQLITE_CORRUPT);
  }
}

}  // namespace

// The store keeps SQLite's rollback journal: a write-ahead log needs shared memory, which neither
// NFS nor a read-only folder offers. Readers ask for write access too, to undo the half-written
// block of a killed run; SQLite settles for reading where that is all it may do.
SQLite::Database open_database(const std::filesystem::path& folder, bool create) {
  const Location where{store_file(folder)};
  const InputError nothing(where, "there are no results here; `pathlab run` writes them");
  if (!create && !exists(store_file(folder))) throw InputError(nothing);
  SQLite::Database database(
      absolute(store_file(folder)).string(),
      SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX | (create ? SQLite::OPEN_CREATE : 0),
      patience_ms);
  if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) {
    if (!create) throw InputError(nothing);
    WriteTransaction transaction(database);
    database.exec(fmt::format(schema, run_columns, application_id, store_format));
    transaction.commit();
  }
  SQLite::Transaction unchanging(database);
  check_format(database, where);
  unchanging.commit();
  return database;
}

void explain(const SQLite::Exception& error, const std::filesystem::path& folder) {
  const Location where{store_file(folder)};
  const auto failure = [&](std::string_view advice) {
    return std::runtime_error(fmt::format("{}{}; {}", where.prefix(), error.what(), advice));
  };
  switch (error.getErrorCode()) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:  // a table or column is gone
      throw InputError(where, fmt::format("the store is damaged ({}); restore a copy, or start "
                                          "again with `pathlab run --fresh`",
                                          error.what()));
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw failure(
          "the disk may be full. Committed results are kept: make room and repeat the command");
    case SQLITE_BUSY:
      throw failure("close the program that holds it open and repeat the command");
    default:
      throw failure(
          "writing results, and the first reading after a killed run, need write access to the "
          "folder");
  }
}

}  // namespace pathlab::detail
