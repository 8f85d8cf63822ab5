#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <pathlab/experiments/runner/survey.hpp>
#include <pathlab/experiments/store/shard.hpp>

namespace pathlab::detail {

struct RunSettings {
  std::filesystem::path folder;
  int jobs = 1;
  Shard shard;
  bool fresh = false;
  bool retime = false;  // run again the queries whose rows were timed at different sittings
};

// Stores the rows that the folder lacks. Returns the graphs that did not fit in memory.
std::vector<std::string> run_suite(const Suite& suite, Survey& survey, const RunSettings& settings);

}  // namespace pathlab::detail
