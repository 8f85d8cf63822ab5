#include <iostream>

#include <fmt/format.h>
#include <sqlite3.h>

#include <pathlab/experiments/store/database.hpp>
#include <pathlab/experiments/store/rebuild.hpp>
#include <pathlab/experiments/store/schema.hpp>
#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

// A commit waits while a report reads, and the other way round.
constexpr int patience_ms = 10 * 60 * 1000;

// The store keeps SQLite's rollback journal: a write-ahead log needs shared memory, which neither
// NFS nor a read-only folder offers. Readers ask for write access too, to undo the half-written
// block of a killed run; SQLite settles for reading where that is all it may do.
SQLite::Database connect(const std::filesystem::path& file) {
  SQLite::Database database(file.string(),
                            SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX,
                            patience_ms);
  define_checksum(database);
  return database;
}

void refuse_foreign_or_newer(SQLite::Database& database, const Location& where) {
  if (database.execAndGet("PRAGMA application_id").getInt() != store_application_id) {
    throw InputError(where, "this database was not written by pathlab; use another folder");
  }
  const int format = database.execAndGet("PRAGMA user_version").getInt();
  if (format > store_format) {
    throw InputError(where, fmt::format("these results are in format {}, newer than the format {} "
                                        "that this pathlab reads; use a newer pathlab",
                                        format, store_format));
  }
  if (has_newer_columns(database)) {
    throw InputError(where, "these results have columns that this pathlab lacks; use a newer one");
  }
}

// The file stays as it is: an empty name gives a database that SQLite removes again.
SQLite::Database rebuilt_for_reading(SQLite::Database& old, const Location& where) {
  SQLite::Database copy = connect("");
  if (const std::string damage = rebuild(old, copy); !damage.empty()) {
    std::cerr << fmt::format(
        "{}the store is damaged ({}). Only its sound rows are used; `pathlab run` repairs it and "
        "runs the lost ones again\n",
        where.prefix(), damage);
  }
  return copy;
}

// A kill at any point leaves either the old file or the new one in place.
void rebuild_in_place(SQLite::Database& old, const std::filesystem::path& file) {
  const std::filesystem::path draft = file.string() + ".part";
  refuse_if_input(draft);
  remove(draft);
  SQLite::Database copy = connect(draft);
  const std::string damage = rebuild(old, copy);
  const std::string kept = file.string() + (damage.empty() ? ".old" : ".damaged");
  refuse_if_input(kept);
  copy_file(file, kept, std::filesystem::copy_options::overwrite_existing);
  rename(draft, file);
  std::cerr << fmt::format(
      "{}: the store {}. Its sound rows are kept, and the file as it was is now {}\n",
      file.string(),
      damage.empty() ? "is brought up to today's format" : "is damaged (" + damage + ")", kept);
}

}  // namespace

SQLite::Database open_database(const std::filesystem::path& folder, Access access) {
  const std::filesystem::path file = absolute(store_file(folder));
  const Location where{store_file(folder)};
  const InputError nothing(where, "there are no results here; `pathlab run` writes them");
  if (access == Access::read && !exists(file)) throw InputError(nothing);
  SQLite::Database database = connect(file);
  // This makes SQLite read what it can of a file that is cut short or has a damaged schema.
  database.exec("PRAGMA writable_schema = ON");
  SQLite::Transaction unchanging(database);
  if (database.execAndGet("PRAGMA page_count").getInt() == 0) {
    if (access == Access::read) throw InputError(nothing);
    create_tables(database);
  } else {
    refuse_foreign_or_newer(database, where);
    if (!is_current_and_sound(database)) {
      if (access == Access::read) return rebuilt_for_reading(database, where);
      rebuild_in_place(database, file);
      SQLite::Database rebuilt = connect(file);
      maintain_checksums(rebuilt);
      return rebuilt;
    }
  }
  unchanging.commit();
  database.exec("PRAGMA writable_schema = OFF");
  if (access == Access::write) maintain_checksums(database);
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
