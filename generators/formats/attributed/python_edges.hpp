#pragma once

#include <filesystem>

#include <pathlab/generators/formats/attributed/attributes.hpp>
#include <pathlab/generators/formats/network_builder.hpp>

// Edge lists in which NetworkX has printed Python's values, and which are therefore no tables:
//     a b {'weight': 0.5, 'name': 'Mill Lane'}
//     (0, 0) (0, 1) 2.5
namespace pathlab::detail {

// Whether the first line of data ends in a dictionary, or starts with a tuple.
bool holds_python_values(const std::filesystem::path& file);

Weighting read_python_edges(NetworkBuilder& builder, const std::filesystem::path& file,
                            const AttributeOptions& options);

}  // namespace pathlab::detail
