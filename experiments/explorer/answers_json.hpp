#pragma once

#include <pathlab/experiments/explorer/trace.hpp>

// The answers of `pathlab solve`, for other programs. docs/routes.md lists the keys.
namespace pathlab::detail {

struct Answers {
  std::string graph;
  const Problem& problem;
  const Tracer& tracer;
  const std::vector<Trace>& traces;
  ListedQuery typed;  // its points, if it has any, are reported with their distances
};

std::string answers_json(const Answers& answers);
// The problem must have coordinates.
std::string answers_geojson(const Answers& answers);

}  // namespace pathlab::detail
