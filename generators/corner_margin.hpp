#pragma once

#include <pathlab/generators/source.hpp>

// A map has one more column and row of corners than of cells. With a blocked column added on the
// right and a blocked row below, every corner is the top left one of a cell, and so has that cell's
// number and name.
namespace pathlab::detail {

// Both renumber the queries, and leave a source alone unless it is a map with `moves: any`.
Source with_corner_margin(Source source);
Source without_corner_margin(Source source);

}  // namespace pathlab::detail
