#pragma once

#include <filesystem>

#include <pathlab/experiments/stress/stress.hpp>

namespace pathlab::detail {

// Where write_counterexample puts a grid's cells.
inline std::filesystem::path map_beside(std::filesystem::path suite) {
  return suite.replace_extension(".map");
}

// Writes a suite of the one graph and algorithm.
void write_counterexample(const Counterexample& example, const std::filesystem::path& file);

// Reads that suite back and runs it. Gives what first_fault() does.
std::optional<std::string> replay_counterexample(const std::filesystem::path& file, Status status,
                                                 const Registry& registry, Fraction bound = {});

}  // namespace pathlab::detail
