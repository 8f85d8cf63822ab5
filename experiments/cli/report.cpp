#include <iostream>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/cli/results_guard.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/report/report.hpp>

namespace pathlab::detail {

Command report_command() {
  return {"report",
          "Write tables, figures and report.html again from stored results, without searching",
          {"pathlab report results/quickstart",
           "pathlab report /archive/results --suite edited.yaml --out paper"},
          {{"DIR", "a results folder", Flag::value, true},
           {"--out", "where to write the report (default: DIR)"},
           {"--suite", "take tables, figures, bins, labels and expect from this edited suite"}},
          [](const Arguments& arguments, const Registry&) {
            protect_stored_inputs(arguments.text("DIR"));
            const Findings findings = write_report(
                arguments.text("DIR"), std::cout, arguments.text("--out"),
                arguments.has("--suite") ? locate_suite(arguments.text("--suite")) : "");
            if (findings.broken()) return Result::broken;
            if (findings.missing_rows == 0) return Result::fine;
            throw std::runtime_error("the report is written, but the results are incomplete. " +
                                     findings.what_is_missing);
          }};
}

}  // namespace pathlab::detail
