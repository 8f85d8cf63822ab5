#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include <pathlab/generators/input_error.hpp>

namespace pathlab::testing {

// A folder of the test's own, removed with it.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "pathlab-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << text;
    return folder_ / name;
  }

 private:
  std::filesystem::path folder_;
};

inline std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

// The message of the InputError that `action` throws.
std::string input_error(const auto& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(no error)";
}

inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("PATHLAB_DATA");
  return folder == nullptr ? "" : folder;
}

#define SKIP_WITHOUT_DATA(file)                                           \
  if (!std::filesystem::exists(pathlab::testing::data_folder() / (file))) \
  GTEST_SKIP() << "needs " << (file) << " in the folder that PATHLAB_DATA names"

}  // namespace pathlab::testing
