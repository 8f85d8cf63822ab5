#include <iostream>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/cli/results_guard.hpp>
#include <pathlab/experiments/report/report.hpp>

namespace pathlab::detail {

Command report_command() {
  return {"report",
          "Write tables, figures and report.html again from stored results, without searching",
          {"pathlab report results/quickstart", "pathlab report /archive/results --out paper"},
          {{"DIR", "a results folder", Flag::value, true},
           {"--out", "where to write the report (default: DIR)"}},
          [](const Arguments& arguments, const Registry&) {
            protect_stored_inputs(arguments.text("DIR"));
            const Findings findings =
                write_report(arguments.text("DIR"), std::cout, arguments.text("--out"));
            if (findings.broken()) return Result::broken;
            if (findings.missing_rows == 0) return Result::fine;
            throw std::runtime_error("the report is written, but the results are incomplete. " +
                                     findings.what_is_missing);
          }};
}

}  // namespace pathlab::detail
