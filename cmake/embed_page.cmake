# Run as a script: writes OUTPUT, a C++ file that holds the text of each of FILES, so that the
# program serves the explorer's page with nothing beside it.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${file}" text)
  cmake_path(GET file FILENAME name)
  string(APPEND entries "      {\"${name}\", R\"page_file(${text})page_file\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include <pathlab/experiments/explorer/page_files.hpp>

const std::map<std::string_view, std::string_view>& pathlab::detail::page_files() {
  static const std::map<std::string_view, std::string_view> files{
${entries}  };
  return files;
}
")
