#pragma once

#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

// A store of an earlier format and a damaged one have the same cure: its sound rows are copied
// into a new store.
namespace pathlab::detail {

// Whether it has today's tables, SQLite finds no fault in it, and every row has its checksum.
bool is_current_and_sound(SQLite::Database& database);

// Whether a later release has added columns to it.
bool has_newer_columns(SQLite::Database& database);

// Fills the empty database `fresh`. Returns what was wrong with `old`; nothing if it was only old.
std::string rebuild(SQLite::Database& old, SQLite::Database& fresh);

}  // namespace pathlab::detail
