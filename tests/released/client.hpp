#pragma once

#include <source_location>
#include <stdexcept>
#include <string>

#include "library_headers.hpp"

inline void check(bool holds, std::source_location where = std::source_location::current()) {
  if (!holds) throw std::logic_error(where.file_name() + (":" + std::to_string(where.line())));
}

// Names that a user may well have taken. Were pathlab to take one too, `using namespace pathlab`
// would make it ambiguous.
namespace taken {
enum Name {
  Candidate,
  Counter,
  Description,
  Frontier,
  Index,
  Key,
  Labels,
  Metric,
  NodeMap,
  Preprocessed,
  Problem,
  Queue,
  Resources,
  Solution,
  Space,
  State,
  Tiles,
  describe,
  make_search,
  search_options
};
}  // namespace taken

inline void use_taken_names() {
  using namespace pathlab;
  using namespace taken;
  [[maybe_unused]] const Name names[]{Candidate, Counter, Description, Frontier,    Index,
                                      Key,       Labels,  Metric,      NodeMap,     Preprocessed,
                                      Problem,   Queue,   Resources,   Solution,    Space,
                                      State,     Tiles,   describe,    make_search, search_options};
}
