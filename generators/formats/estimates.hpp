#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

struct ListedEstimate {
  std::string node;
  std::string target;  // empty if the file has no target column
  Decimal value;       // as typed, and so perhaps negative
  Location where;
  bool is_infinite = false;  // a dead end; `value` is then 0
};

// inf, .inf, infinity or ∞, in any letter case.
bool spells_infinity(std::string_view text);

// A table with the columns node, value and perhaps target. Two columns need no header.
std::vector<ListedEstimate> read_estimates(const std::filesystem::path& file);

}  // namespace pathlab::detail
