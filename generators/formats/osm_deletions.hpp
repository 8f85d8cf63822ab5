#pragma once

#include <cstdint>
#include <istream>
#include <unordered_set>

namespace pathlab::detail {

// The editor JOSM keeps what was deleted in its files, marked action='delete'. libosmium does not
// pass that attribute on.
struct OsmDeletions {
  std::unordered_set<std::int64_t> nodes;
  std::unordered_set<std::int64_t> ways;
};

// Stops quietly at bad XML, which libosmium will report.
OsmDeletions find_deletions(std::istream& xml);

}  // namespace pathlab::detail
