#pragma once

#include <vector>

#include <pathlab/experiments/suite/suite.hpp>

namespace pathlab::detail {

// The keys of a `queries` map on voxels.
std::vector<Option> voxel_query_options();
// As load_source, for an entry whose kind is voxels.
Source load_voxels(const GraphEntry& entry);

}  // namespace pathlab::detail
