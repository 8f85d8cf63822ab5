#pragma once

#include <filesystem>
#include <string>

#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

// The suite's queries, counted through all its graphs, are dealt out to the shards in rounds. So
// each gets its share of every graph, and of the short and the long queries in a sorted scenario.
struct Shard {
  int index = 0;
  int count = 1;

  static int owner(std::uint64_t position, int count);
  bool owns(std::uint64_t position) const { return owner(position, count) == index; }
  // Of its results folder.
  std::string name() const;
};

// Whether `folder` holds all of the shard's rows, for the suite as it is now.
bool is_finished(const std::filesystem::path& folder, const SuiteRecord& suite, Shard shard);

}  // namespace pathlab::detail
