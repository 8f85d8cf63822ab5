#include <cstdlib>
#include <iostream>

#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/instance/configuration.hpp>
#include <pathlab/generators/formats/export.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

// Which files a graph makes, and which it reads, is known only once it is loaded. So all are first
// written here, and are moved into place only if none would overwrite an input.
class DraftFolder {
 public:
  explicit DraftFolder(const std::filesystem::path& folder) : folder_(folder) {
    create_directories(folder);
    std::string pattern = folder / ".export-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot write to " + folder.string());
    drafts_ = pattern;
  }
  DraftFolder(const DraftFolder&) = delete;
  ~DraftFolder() {
    std::error_code ignored;
    remove_all(drafts_, ignored);
  }

  const std::filesystem::path& path() const { return drafts_; }
  // A file that an earlier export wrote cannot be told from one of the user's, so none is removed.
  void refuse_leftovers(const std::string& id) const {
    for (const char* extension : {".co", ".map", ".scen"}) {
      const std::string name = id + extension;
      if (exists(drafts_ / name) || !exists(folder_ / name)) continue;
      throw InputError({folder_ / name},
                       "this export has no such file, and the one here would pass for part of it; "
                       "move it away, or choose another folder with --out");
    }
  }
  void finish(const Suite& suite) const {
    const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(drafts_),
                                                   {});
    for (const auto& file : files) refuse_if_input(folder_ / file.filename());
    for (const GraphEntry& entry : suite.graphs) refuse_leftovers(entry.id);
    for (const auto& file : files) rename(file, folder_ / file.filename());
  }

 private:
  std::filesystem::path folder_;
  std::filesystem::path drafts_;
};

Result export_graphs(Arguments arguments, const Registry& registry) {
  // Export starts no command, so it need not ask for --allow-commands. The author of an outside
  // solver can then get these files from the suite that names it.
  arguments.given["--allow-commands"] = {};
  const Suite suite = read_suite(arguments, registry);
  const std::filesystem::path folder = arguments.text("--out");
  const DraftFolder drafts(folder);
  for (const GraphEntry& entry : suite.graphs) {
    blaming(entry, [&] {
      const Source source = load_source(entry);
      for (const auto& note : export_source(source, source.queries, drafts.path() / entry.id)) {
        std::cerr << entry.id << ": " << note << '\n';
      }
    });
  }
  drafts.finish(suite);
  for (const GraphEntry& entry : suite.graphs) std::cout << (folder / entry.id).string() << ".*\n";
  return Result::fine;
}

}  // namespace

Command export_command() {
  return {"export",
          "Write each graph and its queries as DIMACS files, and grids also as Moving AI files",
          {"pathlab export quickstart --out graphs"},
          suite_flags({{"--out", "the folder to write to", Flag::value, true}}),
          export_graphs};
}

}  // namespace pathlab::detail
