#pragma once

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/report/tables/table.hpp>

namespace pathlab::detail {

struct OutputFormat {
  std::string name;
  std::string (*of_table)(const Table&) = nullptr;  // null for a format of data
};

// Reads --format: text, markdown, latex, or one of the command's formats of data.
OutputFormat output_format(const Arguments& arguments, const std::vector<std::string>& of_data);

}  // namespace pathlab::detail
