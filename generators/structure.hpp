#pragma once

#include <cstddef>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Blocked cells are not nodes, an undirected edge is two arcs, degrees count the arcs that leave
// a node, and the components of a directed graph are its strong ones.
struct Structure {
  std::size_t nodes = 0;
  std::size_t arcs = 0;
  std::size_t least_degree = 0;
  double mean_degree = 0;
  std::size_t most_degree = 0;
  std::size_t components = 0;
  std::size_t largest_component = 0;  // its nodes
};

Structure structure_of(const Source& source);

// Nodes keep their names; on a grid the other cells become blocked. The source's own queries that
// lose an end are dropped. A note says what went.
void keep_largest_component(Source& source);

}  // namespace pathlab::detail
