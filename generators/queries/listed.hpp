#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// A query as a suite or a file names it.
struct ListedQuery {
  std::string source;
  std::string target;
  Location where;
  std::optional<double> cost;
  double tolerance = 0;
};

// Finds the nodes. An unknown one is an error; a query that lost an end to `component: largest` is
// left out, with a note.
std::vector<SourceQuery> resolve_queries(Source& source, const std::vector<ListedQuery>& listed);

}  // namespace pathlab::detail
