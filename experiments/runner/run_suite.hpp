#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <pathlab/experiments/runner/suite_plan.hpp>
#include <pathlab/experiments/store/shard.hpp>

// This folder measures. A SuitePlan checks the suite and gives every graph and configuration its
// key. run_suite asks the store which rows are missing, and hands them to run_graph, whose threads
// count, judge and time each search through a Measurer and commit the rows in blocks.
namespace pathlab::detail {

struct RunSettings {
  std::filesystem::path folder;
  int jobs = 1;
  Shard shard;
  bool fresh = false;
  bool retime = false;         // run again the queries whose rows were timed at different sittings
  std::set<std::string> only;  // the ids of the algorithms to run; empty for all
};

// Stores the rows that the folder lacks. Returns the graphs that did not fit in memory.
std::vector<std::string> run_suite(const Suite& suite, SuitePlan& plan,
                                   const RunSettings& settings);

}  // namespace pathlab::detail
