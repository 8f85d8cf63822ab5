#pragma once

#include <filesystem>

#include <pathlab/generators/formats/attributed/attributes.hpp>

namespace pathlab::detail {

// GraphML as NetworkX, OSMnx, igraph and Gephi save it.
Source read_graphml(const std::filesystem::path& file, const AttributeOptions& options = {});

}  // namespace pathlab::detail
