#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <pathlab/generators/formats/text_file.hpp>

struct csv_parser;

namespace pathlab::detail {

struct Record {
  std::vector<std::string> cells;  // unquoted and trimmed
  std::size_t line = 0;
  bool comment = false;  // it began with # or %, which is not among the cells
  bool quoted = false;   // its first line holds a quote

  // The number of cells up to the last that is not empty.
  std::size_t extent() const;
};

// The rows of a delimited file that are not empty. A separator ' ' is any run of spaces and tabs.
class Records {
 public:
  Records(const std::filesystem::path& file, char separator);
  ~Records();

  bool next(Record& record);
  // Enough of the next rows to tell the file's layout by. Of a run of comments, only the last.
  std::vector<Record> sample();

 private:
  bool parse(std::string_view line, Record& record);

  TextFile file_;
  char separator_;
  std::unique_ptr<csv_parser> parser_;
};

// The separator that splits the first rows most evenly.
char detect_separator(const std::filesystem::path& file);

}  // namespace pathlab::detail
