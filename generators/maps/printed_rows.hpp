#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pathlab::detail {

struct NumberedLine {
  std::string text;
  std::size_t number;
};

// Python and NumPy print a grid as [[0, 1], [1, 0]], perhaps inside array(...), and break its lines
// anywhere. This gives each row a line without brackets. Any other text stays as it is.
void unwrap_printed_rows(std::vector<NumberedLine>& lines, const std::filesystem::path& file);

}  // namespace pathlab::detail
