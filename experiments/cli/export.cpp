#include <iostream>

#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/suite/configuration.hpp>
#include <pathlab/generators/formats/export.hpp>

namespace pathlab::detail {
namespace {

Result export_graphs(const Arguments& arguments, const Registry& registry) {
  const Suite suite = read_suite(arguments, registry);
  const std::filesystem::path folder = arguments.text("--out");
  for (const GraphEntry& entry : suite.graphs) {
    blaming(entry, [&] {
      const Source source = load_source(entry);
      std::filesystem::create_directories(folder);
      for (const std::string& note : export_source(source, source.queries, folder / entry.id)) {
        std::cerr << entry.id << ": " << note << '\n';
      }
    });
    std::cout << (folder / entry.id).string() << ".*\n";
  }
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
