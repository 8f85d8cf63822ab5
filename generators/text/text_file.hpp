#pragma once

#include <filesystem>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

#include <pathlab/generators/input_error.hpp>

// This folder is what all readers share: a file's lines with their places, the words of a line,
// and decimal numbers that stay exact.
namespace pathlab::detail {

// The file's name without a final .gz, .bz2 or .xz.
std::filesystem::path plain_name(const std::filesystem::path& file);
// The extension of that name, in lower case and with its dot.
std::string plain_extension(const std::filesystem::path& file);

// Refuses a file that is past whole_file_limit once unpacked, without keeping it. Returns its size.
std::size_t check_whole_file_limit(const std::filesystem::path& file);
// All of a file, plain or compressed. Refuses one past whole_file_limit.
std::string read_whole_file(const std::filesystem::path& file);

// A text file, plain or compressed, read a line at a time. Lines may end in LF, CRLF or CR.
class TextFile {
 public:
  explicit TextFile(const std::filesystem::path& file);

  // Moves to the next line; false at the end of the file.
  bool next();
  // The current line without its ending, valid until the next move.
  std::string_view line() const { return line_; }
  Location where() const { return {name_, number_}; }
  std::size_t line_number() const { return number_; }
  [[noreturn]] void fail(const std::string& message) const { throw InputError(where(), message); }

 private:
  bool read_more();

  std::string name_;
  std::unique_ptr<std::streambuf> bytes_;
  std::string buffer_;
  std::size_t unread_ = 0;  // where the next line starts in the buffer
  std::string_view line_;
  std::size_t number_ = 0;
};

}  // namespace pathlab::detail
