#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Whatever is absent follows the file.
struct GraphmlOptions {
  std::optional<std::string> weight;  // an edge attribute, or "none" for weights of 1
  std::optional<bool> directed;
  std::optional<Geometry> geometry;
};

// GraphML as NetworkX and OSMnx save it.
Source read_graphml(const std::filesystem::path& file, const GraphmlOptions& options = {});

}  // namespace pathlab::detail
