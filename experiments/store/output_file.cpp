#include <system_error>

#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {

OutputFile::OutputFile(const std::filesystem::path& file)
    : file_(file), draft_(file.string() + ".part") {
  refuse_if_input(file_);
  refuse_if_input(draft_);
  stream_.open(draft_, std::ios::binary);
  check();
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
  stream_ << text;
  check();
}

void OutputFile::finish() {
  stream_.close();
  check();
  rename(draft_, file_);
}

void OutputFile::check() const {
  if (stream_) return;
  throw std::system_error(errno, std::generic_category(), "cannot write " + file_.string());
}

std::string csv_field(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace pathlab::detail
