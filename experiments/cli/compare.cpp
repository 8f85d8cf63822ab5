#include <iostream>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/report/tables/compare.hpp>

namespace pathlab::detail {

Command compare_command() {
  return {
      "compare",
      "Show the costs and counts that changed between two runs, and the ratios of their times",
      {"pathlab compare results/before results/after"},
      {{"FIRST", "a results folder", Flag::value, true},
       {"SECOND", "the results folder to set against it", Flag::value, true}},
      [](const Arguments& arguments, const Registry&) {
        std::cout << as_text(compare_results(arguments.text("FIRST"), arguments.text("SECOND")));
        return Result::fine;
      }};
}

}  // namespace pathlab::detail
