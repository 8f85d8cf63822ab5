#pragma once

#include <filesystem>

namespace pathlab::detail {

// A lock that ends with the process, however that ends.
class FileLock {
 public:
  enum WhenHeld { refuse, wait };

  // Creates the file and its folder. Throws an InputError if it cannot, or if it refuses.
  FileLock(const std::filesystem::path& file, WhenHeld when_held);
  FileLock(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_ = -1;
};

}  // namespace pathlab::detail
