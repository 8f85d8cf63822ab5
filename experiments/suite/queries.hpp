#pragma once

#include <cstdint>
#include <vector>

#include <pathlab/experiments/suite/options.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// The keys of a `queries` map.
std::vector<Option> query_options();
// Options that name no kind of query take the source's own, or else 100 random ones.
// Adds to the source's notes what the user should know, such as rows that were left out.
std::vector<SourceQuery> make_queries(Source& source, const Options& options, std::uint64_t seed);

}  // namespace pathlab::detail
