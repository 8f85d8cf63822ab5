#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <pathlab/experiments/store/rebuild.hpp>
#include <pathlab/experiments/store/schema.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// False if the action met damage. A full disk or a lock is no damage, and is passed on.
bool unless_damaged(const auto& action) {
  try {
    return action();
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    if (code == SQLITE_CORRUPT || code == SQLITE_ERROR || code == SQLITE_TOOBIG) return false;
    throw;
  }
}

bool passes_integrity_check(SQLite::Database& database) {
  // SQLite would read the missing end of a cut-off file as zeros.
  const auto page_size = database.execAndGet("PRAGMA page_size").getUInt();
  return std::filesystem::file_size(database.getFilename()) % page_size == 0 &&
         database.execAndGet("PRAGMA integrity_check(1)").getString() == "ok";
}

std::vector<std::string> stored_columns(SQLite::Database& database, const StoreTable& table) {
  const SQLite::Statement all(database, "SELECT * FROM " + table.name);
  std::vector<std::string> names(all.getColumnCount());
  for (int index = 0; index < all.getColumnCount(); ++index)
    names[index] = all.getColumnName(index);
  return names;
}

// Copies the rows of one table that can be read and have their checksum.
class TableCopy {
 public:
  TableCopy(SQLite::Database& old, SQLite::Database& fresh, const StoreTable& table)
      : old_(old), fresh_(fresh), table_(table) {}

  // False if part of the table could not be read. A scan ends at the first bad page, so a second
  // one comes from the other end.
  bool run() {
    if (unless_damaged([&] { return scan("ASC"); })) return true;
    unless_damaged([&] { return scan("DESC"); });
    return false;
  }
  std::size_t bad_rows() const { return bad_rows_; }

 private:
  bool scan(const std::string& direction) {
    std::vector<std::string> columns = stored_columns(old_, table_);
    // Format 1 has no checksums.
    const bool checked = old_.execAndGet("PRAGMA user_version").getInt() != 1;
    if (checked) columns.pop_back();
    const std::string names = fmt::format("{}", fmt::join(columns, ", "));
    const std::string order =
        table_.key.empty() ? "rowid"
                           : fmt::format("{}", fmt::join(table_.key, " " + direction + ", "));
    SQLite::Statement rows(
        old_, fmt::format("SELECT {}, {} FROM {} ORDER BY {} {}", names,
                          checked ? "checksum IS row_checksum(" + names + ")" : "TRUE", table_.name,
                          order, direction));
    SQLite::Statement add(
        fresh_, fmt::format("INSERT OR IGNORE INTO {} ({}) VALUES ({})", table_.name, names,
                            fmt::join(std::string(columns.size(), '?'), ", ")));
    const auto count = static_cast<int>(columns.size());
    while (rows.executeStep()) {
      if (rows.getColumn(count).getInt() == 0) {
        ++bad_rows_;
        continue;
      }
      add.reset();
      for (int index = 0; index < count; ++index) pass_on(rows.getColumn(index), add, index + 1);
      add.exec();
    }
    return true;
  }

  static void pass_on(const SQLite::Column& value, SQLite::Statement& statement, int slot) {
    if (value.isNull()) return statement.bind(slot);
    if (value.isInteger()) return statement.bind(slot, value.getInt64());
    if (value.isFloat()) return statement.bind(slot, value.getDouble());
    if (value.isText()) return statement.bind(slot, value.getString());
    statement.bind(slot, value.getBlob(), value.getBytes());
  }

  SQLite::Database& old_;
  SQLite::Database& fresh_;
  const StoreTable& table_;
  std::size_t bad_rows_ = 0;
};

// Removes rows that contradict themselves or their query, which is all the damage that can be
// noticed without checksums, and rows that refer to a lost row. Returns how many answers went.
std::size_t drop_unfounded_rows(SQLite::Database& database) {
  database.exec(R"(
      DELETE FROM configurations WHERE graph NOT IN (SELECT id FROM graphs);
      DELETE FROM queries WHERE graph NOT IN (SELECT id FROM graphs);
      DELETE FROM pictures WHERE configuration NOT IN (SELECT id FROM configurations);
      DELETE FROM error_maps WHERE configuration NOT IN (SELECT id FROM configurations);
      UPDATE queries SET reference = iif(oracle_ns IS NULL, 'none', 'boost') WHERE reference IS NULL)");
  std::size_t dropped = 0;
  for (const char* table : {"runs", "replaced_runs"}) {
    dropped += database.exec(fmt::format(R"(
        DELETE FROM {} AS run WHERE sitting NOT IN (SELECT id FROM sittings)
          OR NOT json_valid(samples_ns) OR NOT EXISTS (
            SELECT 1 FROM configurations JOIN queries USING (graph)
            WHERE id = run.configuration AND query = run.query AND CASE run.status
              WHEN 'optimal' THEN run.cost = optimal_cost
              WHEN 'suboptimal' THEN run.cost > optimal_cost
              WHEN 'unreachable' THEN run.cost IS NULL AND optimal_cost IS NULL
              ELSE run.status IN ('unproven', 'invalid', 'limit', 'wrong', 'failed') END))",
                                         table));
  }
  return dropped;
}

}  // namespace

bool is_current_and_sound(SQLite::Database& database) {
  const auto is_sound = [&](const StoreTable& table) {
    SQLite::Statement same(database, "SELECT 1 FROM sqlite_master WHERE sql = ?");
    same.bind(1, table.definition());
    return same.executeStep() &&
           !SQLite::Statement(database,
                              fmt::format("SELECT 1 FROM {} WHERE checksum IS NOT row_checksum({})",
                                          table.name, table.names()))
                .executeStep();
  };
  // The schema is read strictly here, since otherwise a damaged index would just be passed over.
  database.exec("PRAGMA writable_schema = RESET");
  const bool sound = unless_damaged([&] {
    return database.execAndGet("PRAGMA user_version").getInt() == store_format &&
           passes_integrity_check(database) && std::ranges::all_of(store_tables(), is_sound);
  });
  database.exec("PRAGMA writable_schema = ON");
  return sound;
}

bool has_newer_columns(SQLite::Database& database) {
  return std::ranges::any_of(store_tables(), [&](const StoreTable& table) {
    return unless_damaged([&] {
      const std::vector<std::string> columns = stored_columns(database, table);
      // Damage that splits a name makes a further column too, but then one of ours is missing.
      const auto is_stored = [&](const StoreTable::Column& ours) {
        return std::ranges::count(columns, ours.name) > 0;
      };
      return columns.size() > table.columns.size() + 1 && columns.back() == "checksum" &&
             std::ranges::all_of(table.columns, is_stored);
    });
  });
}

std::string rebuild(SQLite::Database& old, SQLite::Database& fresh) {
  SQLite::Transaction transaction(fresh);
  create_tables(fresh);
  maintain_checksums(fresh);
  const bool intact = unless_damaged([&] { return passes_integrity_check(old); });
  std::vector<std::string> faults;
  bool suite_is_whole = true;
  for (const StoreTable& table : store_tables()) {
    // Older stores have no such table.
    if (table.name == "error_maps" && unless_damaged([&] { return !old.tableExists(table.name); }))
      continue;
    TableCopy copy(old, fresh, table);
    const std::size_t faults_before = faults.size();
    if (!copy.run()) faults.push_back(fmt::format("part of table {} cannot be read", table.name));
    if (copy.bad_rows() > 0) {
      faults.push_back(fmt::format("table {} has {} with a wrong checksum", table.name,
                                   counted(copy.bad_rows(), "row")));
    }
    if (table.name.starts_with("suite") && faults.size() > faults_before) suite_is_whole = false;
  }
  // Part of a suite, or an earlier one, must not pass for the current one.
  if (!suite_is_whole) fresh.exec("DELETE FROM suite_graphs; DELETE FROM suites");
  if (const std::size_t dropped = drop_unfounded_rows(fresh); dropped > 0) {
    faults.push_back(fmt::format("{} did not agree with the rest", counted(dropped, "answer")));
  }
  transaction.commit();
  if (faults.empty() && !intact) return "it fails SQLite's integrity check";
  return fmt::format("{}", fmt::join(faults, "; "));
}

}  // namespace pathlab::detail
