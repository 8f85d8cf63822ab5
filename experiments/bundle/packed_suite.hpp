#pragma once

#include <pathlab/experiments/suite/suite.hpp>

namespace pathlab::detail {

// A suite with all its files in one folder. A file that it names by a relative path keeps that
// path. One that lies elsewhere moves to elsewhere/N/, and the suite is respelt to match.
class PackedSuite {
 public:
  struct Input {
    std::filesystem::path file;
    std::string checksum;
    bool is_data;  // found in the data folder
  };

  PackedSuite(const Suite& suite, const Surroundings& surroundings);

  // By their places in the folder.
  const std::map<std::filesystem::path, Input>& inputs() const { return inputs_; }
  // The text, with each moved folder under its new name.
  std::string respelt(std::string text) const;

 private:
  void add_files(const Value& value, bool is_for_program = false);
  void add(const Value& file, const std::filesystem::path& place);
  std::filesystem::path place_of(const std::filesystem::path& typed);

  std::string typed_words_;  // every scalar of the suite, each after a line break
  std::vector<std::filesystem::path> folders_;
  std::map<std::filesystem::path, Input> inputs_;
  std::map<std::string, std::string, std::greater<>> moves_;  // a folder comes before its parents
};

}  // namespace pathlab::detail
