#pragma once

#include <vector>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Groups of nodes that can all reach each other: strong components, if the graph is directed.
struct Components {
  std::vector<NodeId> of_node;  // no_node for a blocked cell
  std::vector<NodeId> sizes;
};

Components components_of(const Source& source);

}  // namespace pathlab::detail
