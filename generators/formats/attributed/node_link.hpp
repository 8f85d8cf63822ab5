#pragma once

#include <filesystem>

#include <pathlab/generators/formats/attributed/attributes.hpp>

namespace pathlab::detail {

// JSON with a list of nodes and a list of links, as NetworkX, D3 and Gephi have it.
Source read_node_link(const std::filesystem::path& file, const AttributeOptions& options = {});

}  // namespace pathlab::detail
