#pragma once

#include <vector>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Where to draw each node, with y running down. Cells keep their coordinates; other graphs are
// scaled so that their nodes lie about 1 apart, on a circle if they have no coordinates.
std::vector<Point> screen_positions(const Source& source);

}  // namespace pathlab::detail
