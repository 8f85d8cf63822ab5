#pragma once

#include <sqlite3.h>

#include <pathlab/experiments/store/runs_csv.hpp>
#include <pathlab/tests/experiments/store/example.hpp>
#include <pathlab/tests/files.hpp>

// Two ways to look into a store: as pathlab does, and as a user with an SQLite shell does.
namespace pathlab::testing {

inline std::string csv_of(const std::filesystem::path& folder) {
  const Scratch scratch;
  const StoreReader reader(folder);
  RunsCsv csv(scratch / "runs.csv", reader.suite());
  for (const GraphRecord& graph : reader.suite().graphs) {
    for (const ConfigurationRecord& configuration : graph.configurations) {
      csv.start(graph, configuration);
      reader.for_each_row(configuration, [&](const StoredRow& row) { csv.add(row); });
    }
  }
  csv.finish();
  return contents(scratch / "runs.csv");
}

// The first value that the statement gives.
inline std::string sql(const std::filesystem::path& folder, const std::string& statement) {
  sqlite3* database = nullptr;
  sqlite3_open((folder / "results.sqlite").c_str(), &database);
  std::string result;
  const auto keep = [](void* text, int, char** values, char**) {
    *static_cast<std::string*>(text) = values[0];
    return 0;
  };
  EXPECT_EQ(sqlite3_exec(database, statement.c_str(), keep, &result, nullptr), SQLITE_OK);
  sqlite3_close(database);
  return result;
}

}  // namespace pathlab::testing
