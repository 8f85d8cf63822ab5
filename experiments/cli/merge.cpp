#include <iostream>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/cli/results_guard.hpp>
#include <pathlab/experiments/report/report.hpp>
#include <pathlab/experiments/store/merge.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

Result merge_shards(const Arguments& arguments, const Registry&) {
  const std::vector<std::string> folders = arguments.list("DIR");
  const std::string out = arguments.text("--out");
  for (const std::filesystem::path folder : folders) {
    std::error_code absent;
    if (!equivalent(folder, out, absent)) protect_input(folder / "results.sqlite");
  }
  refuse_if_input(std::filesystem::path(out) / "results.sqlite");
  for (const auto& folder :
       merge_stores({folders.begin(), folders.end()}, out, arguments.has("--supersede"))) {
    std::cerr << folder.string() << " holds no results\n";
  }
  protect_stored_inputs(out);
  const Findings findings = write_report(out, std::cout);
  if (findings.broken()) return Result::broken;
  if (findings.missing_rows == 0) return Result::fine;
  throw std::runtime_error("the merged results are incomplete. " + findings.what_is_missing);
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of one suite and write their report; it is safe to repeat",
          {"pathlab merge results/big/shard-* --out results/big"},
          {{"DIR", "the shards' results folders", Flag::values, true},
           {"--out", "the folder for the joined results", Flag::value, true},
           {"--supersede",
            "allow --out to hold an earlier version of the suite, whose rows stay stored",
            Flag::toggle}},
          merge_shards};
}

}  // namespace pathlab::detail
