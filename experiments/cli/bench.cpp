#include <pathlab/experiments/bench/benchmarks.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>

namespace pathlab::detail {

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Time a suite under Google Benchmark; it takes that library's --benchmark_* flags",
      .examples = {"pathlab bench quickstart",
                   "pathlab bench speed --benchmark_filter=den520d --benchmark_out=speed.json"},
      .flags = suite_flags(),
      .run =
          [](const Arguments& arguments, const Registry& registry) {
            return run_benchmarks(read_suite(arguments, registry), registry, arguments.extras)
                       ? Result::fine
                       : Result::broken;
          },
      .allows_extras = true};
}

}  // namespace pathlab::detail
