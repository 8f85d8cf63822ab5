#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <pathlab/experiments/plugin/options.hpp>
#include <pathlab/generators/formats/scenario.hpp>
#include <pathlab/generators/queries/listed.hpp>

namespace pathlab::detail {

struct GraphEntry;

inline constexpr std::size_t default_query_count = 100;

// The one of random, rank, pairs and file that is given, or "" for none.
std::string_view query_kind(const Options& options);
// The entry's `queries`, less what the source's own take the place of.
Options queries_asked_of(const GraphEntry& entry, Source& source);
// The keys of a `queries` map.
std::vector<Option> query_options();
// What a scenario's lengths are for. A grid or its queries may say so.
Option listed_option();
ListedFor listed_for(const Options& options);
// Each end is a node's name, a cell [x, y], or {near: [x, y]}.
ListedQuery listed_pair(const Value& source, const Value& target, const Location& where = {});
// Options that name no kind of query take the source's own, or else 100 random ones.
// Adds to the source's notes what the user should know, such as rows that were left out.
std::vector<SourceQuery> make_queries(Source& source, const Options& options, std::uint64_t seed);

}  // namespace pathlab::detail
