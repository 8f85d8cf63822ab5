#pragma once

#include <functional>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Simplifies a graph and its queries for as long as `fails` stays true of them. In the end, no
// single query, node or arc can go, no arc can be contracted, and no weight lowered toward 1.
// The source must have numbered nodes, whole weights and no terrain.
Source shrunk(Source source, const std::function<bool(const Source&)>& fails);

}  // namespace pathlab::detail
