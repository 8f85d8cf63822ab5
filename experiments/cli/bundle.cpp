#include <iostream>

#include <pathlab/experiments/bundle/bundle.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {
namespace {

Result bundle_results(const Arguments& arguments, const Registry& registry) {
  const std::string results = arguments.text("DIR");
  const std::string archive = arguments.text("--out");
  if (!archive.ends_with(".tar.gz"))
    throw InputError("--out must name a file that ends in .tar.gz, not '" + archive + "'");
  const std::filesystem::path suite_file = StoreReader(results).suite().file;
  Surroundings surroundings =
      surroundings_of(arguments.text("--base", suite_file.parent_path()), arguments, registry);
  surroundings.commands_allowed = true;  // they are looked for, and never started
  write_bundle({results, archive, surroundings, arguments.has("--anonymous"),
                arguments.text("--data-from")});
  std::cout << "Wrote " << archive << ". Its rerun.sh repeats the experiment and compares.\n";
  return Result::fine;
}

}  // namespace

Command bundle_command() {
  return {"bundle",
          "Pack results with their suite and inputs, so that a reviewer can run them again",
          {"pathlab bundle results/evaluation --out artifact.tar.gz --anonymous"},
          {{"DIR", "a results folder", Flag::value, true},
           {"--out", "the archive to write, FILE.tar.gz", Flag::value, true},
           {"--anonymous", "leave no host name, user name or absolute path", Flag::toggle},
           {"--data-from", "leave out the data folder's files, and give this as their source"},
           {"--data", "the data folder of the run (default: $PATHLAB_DATA, or ./data)"},
           {"--base", "the suite's folder, if it has moved or you ran from elsewhere"}},
          bundle_results};
}

}  // namespace pathlab::detail
