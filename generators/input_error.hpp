#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace pathlab {

// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;

  // "file:line:column: ", with what is unknown left out.
  std::string prefix() const {
    if (file.empty()) return "";
    std::string text = file;
    if (line != 0) text += ":" + std::to_string(line);
    if (line != 0 && column != 0) text += ":" + std::to_string(column);
    return text + ": ";
  }
};

// Bad input or usage. The message says what is wrong, and what would be right. One that names no
// file is given the place of the suite entry that led to it.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  InputError(const Location& where, const std::string& message)
      : std::runtime_error(where.prefix() + message), located_(!where.file.empty()) {}

  bool located() const { return located_; }

  InputError with_context(const std::string& suffix) const {
    InputError longer(what() + suffix);
    longer.located_ = located_;
    return longer;
  }

 private:
  bool located_ = false;
};

}  // namespace pathlab
