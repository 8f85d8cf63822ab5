#pragma once

#include <cstddef>
#include <vector>

#include <pathlab/algorithms/graph/grid_map.hpp>
#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

// Where a pixel stands for several cells, one open cell colours it, and a thin wall would vanish.
// These are the pixels that a wall crosses. There are none on a map whose walls would then hide
// most of its open ground. Cell x is in the column nearest to x times the scale, and so for rows.
std::vector<std::size_t> thin_walls(const GridMap& map, double scale, const Picture& picture);

}  // namespace pathlab::detail
