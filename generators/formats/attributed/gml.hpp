#pragma once

#include <filesystem>

#include <pathlab/generators/formats/attributed/attributes.hpp>

namespace pathlab::detail {

// The Graph Modelling Language, as NetworkX, igraph and Gephi save it.
Source read_gml(const std::filesystem::path& file, const AttributeOptions& options = {});

}  // namespace pathlab::detail
