#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <pathlab/generators/input_error.hpp>

namespace pathlab::detail {

// The road network of the whole USA has 24 million nodes and 58 million arcs.
inline constexpr std::size_t node_limit = 200'000'000;
inline constexpr std::size_t arc_limit = 2'000'000'000;  // an undirected edge counts twice
inline constexpr std::size_t query_limit = 10'000'000;   // for one graph
inline constexpr std::size_t line_byte_limit = 16 << 20;
inline constexpr std::size_t column_limit = 20'000;
inline constexpr std::size_t nesting_limit = 100;
// Nodes that a line of sizes may ask for, beyond those that edges could name.
inline constexpr std::size_t bare_node_limit = 1'000'000;
// For text that is held in memory: GraphML, GML, JSON and compressed .osm.
inline constexpr std::size_t whole_file_limit = 1 << 30;

// The message that refuses an input with more than `limit` things.
inline std::string past_limit(std::size_t limit, std::string_view things) {
  return "this gives more than " + std::to_string(limit) + " " + std::string(things) +
         ", which is the limit; use a smaller instance";
}

}  // namespace pathlab::detail
