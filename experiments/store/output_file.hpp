#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace pathlab::detail {

// Writes beside the file and renames at the end, so that nobody ever reads half of it. The
// draft of a killed process is overwritten the next time. Refuses to replace an input.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& file);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void finish();

 private:
  void check() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

// The text as one CSV field, quoted if it must be.
std::string csv_field(std::string_view text);

}  // namespace pathlab::detail
