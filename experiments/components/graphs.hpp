#pragma once

#include <cstdint>
#include <vector>

#include <pathlab/experiments/suite/graph_descriptors.hpp>

// The built-in ways to get a graph and its queries.
namespace pathlab::detail {

std::vector<GeneratorDescriptor> built_in_generators();
// The format named "edges" has no extension: it reads the graph typed into the suite.
std::vector<FormatDescriptor> built_in_formats();

// The keys of a `queries` map.
std::vector<Option> query_options();
// Options that name no kind of query take the source's own, or else 100 random ones.
// Adds to the source's notes what the user should know, such as rows that were left out.
std::vector<SourceQuery> make_queries(Source& source, const Options& options, std::uint64_t seed);

}  // namespace pathlab::detail
