#pragma once

#include <memory>

#include <pathlab/experiments/problem/problem.hpp>

namespace pathlab::detail {

struct ProblemKind;

inline constexpr const char* voxel_kind = "map of voxels";

ProblemKind kind_of_voxels();
// For a source that has voxels. Searches and the problem share the numbers of its map's layout.
std::unique_ptr<const Problem> voxel_problem(Source source, std::uint64_t seed = 1);
std::unique_ptr<ProblemAuditor> voxel_auditor(const Problem& problem, Side side);

}  // namespace pathlab::detail
