#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// A query's end that is given by its place, and stands for the nearest node.
struct NearPoint {
  Point point;
  std::optional<double> within;  // how far that node may be; by default it depends on the graph
};

// A query as a suite or a file names it. An end has a name or a point.
struct ListedQuery {
  std::string source;
  std::string target;
  Location where;
  std::optional<double> cost;
  double tolerance = 0;
  std::optional<NearPoint> near_source;
  std::optional<NearPoint> near_target;
  std::optional<int> bucket;
};

// Finds the nodes. An unknown one is an error; a query that lost an end to `component: largest` is
// left out, with a note. Notes also say how far points are from their nodes.
std::vector<SourceQuery> resolve_queries(Source& source, const std::vector<ListedQuery>& listed);

}  // namespace pathlab::detail
