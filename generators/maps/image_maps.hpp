#pragma once

#include <filesystem>

#include <pathlab/generators/maps/cell_costs.hpp>
#include <pathlab/generators/maps/image.hpp>

namespace pathlab::detail {

inline constexpr int usual_threshold = 128;

// A cell for each pixel. One is blocked if it looks darker than `threshold` on white paper, on a
// scale from 0 to 255.
Source map_of_image(const Image& image, int threshold, const GridRules& rules);
Source read_image_map(const std::filesystem::path& file, int threshold, const GridRules& rules);

}  // namespace pathlab::detail
