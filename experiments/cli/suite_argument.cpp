#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/runner/machine.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {

Flag allow_commands_flag() {
  return {"--allow-commands", "let the suite start the programs that it names; read it first",
          Flag::toggle};
}

std::vector<Flag> suite_flags(const std::vector<Flag>& own) {
  std::vector<Flag> flags{
      {"SUITE", "a YAML file, or the name of a shipped suite", Flag::value, true}};
  flags.insert(flags.end(), own.begin(), own.end());
  flags.push_back({"--data",
                   "where to look for files that are not beside the suite (default: $PATHLAB_DATA, "
                   "or ./data)"});
  flags.push_back(
      {"--base", "the folder that counts as the suite's own, if the suite has been moved"});
  flags.push_back(allow_commands_flag());
  return flags;
}

std::filesystem::path locate_suite(const std::string& name) {
  if (std::filesystem::exists(name) && !std::filesystem::is_directory(name)) return name;
  // Beside the program in a build folder, and under share/ once installed.
  const std::filesystem::path home = program_path().parent_path();
  std::vector<std::string> shipped;
  for (const auto& folder : {home / "suites", home.parent_path() / "share/pathlab/suites"}) {
    std::error_code absent;
    for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
      if (file.path().extension() != ".yaml") continue;
      if (file.path().stem() == name || file.path().filename() == name)
        return canonical(file.path());
      shipped.push_back(file.path().stem());
    }
  }
  std::ranges::sort(shipped);
  throw InputError({name}, fmt::format("there is no such file; give the path of a YAML suite{}{}",
                                       shipped.empty() ? "" : ", or one of the shipped ",
                                       fmt::join(shipped, ", ")));
}

Surroundings surroundings_of(const std::filesystem::path& folder, const Arguments& arguments,
                             const Registry& registry) {
  const char* variable = std::getenv("PATHLAB_DATA");
  const std::string data =
      arguments.text("--data", variable != nullptr && *variable != 0 ? variable : "data");
  return {.registry = &registry,
          .folders = {folder.empty() ? "." : folder, data},
          .commands_allowed = arguments.has("--allow-commands")};
}

Suite read_suite(const Arguments& arguments, const Registry& registry) {
  const std::filesystem::path file = locate_suite(arguments.text("SUITE"));
  Suite suite = parse_suite(
      read_suite_text(file), file,
      surroundings_of(arguments.text("--base", file.parent_path()), arguments, registry));
  // A format may have found files that the suite does not name, such as a scenario's maps.
  for (const GraphEntry& graph : suite.graphs) {
    for (const Value& option : graph.options.values().items) protect_input(option.path);
  }
  return suite;
}

std::filesystem::path results_folder(const Arguments& arguments, const Suite& suite) {
  return arguments.text("--out", "results/" + file_safe(suite.name));
}

}  // namespace pathlab::detail
