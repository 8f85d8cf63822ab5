#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

struct ListedEstimate {
  std::string node;
  std::string target;  // empty if the file has no target column
  Decimal value;       // as typed, and so perhaps negative
  Location where;
};

// A table with the columns node, value and perhaps target. Two columns need no header.
std::vector<ListedEstimate> read_estimates(const std::filesystem::path& file);

}  // namespace pathlab::detail
