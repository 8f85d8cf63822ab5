#pragma once

#include <string>
#include <vector>

#include <pathlab/experiments/suite/suite.hpp>

// This folder is `pathlab bench`: it checks each search as `run` does, and then lets Google
// Benchmark time it.
namespace pathlab::detail {

// Runs every algorithm on every graph under Google Benchmark, with its `flags`, and then prints
// the speed ratios. False if an answer was wrong.
bool run_benchmarks(const Suite& suite, const Registry& registry, std::vector<std::string> flags);

}  // namespace pathlab::detail
