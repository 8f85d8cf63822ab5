#include <cstdlib>

#include <pathlab/experiments/bench/benchmarks.hpp>
#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

Result bench_suite(const Arguments& arguments, const Registry& registry) {
  const Suite suite = read_suite(arguments, registry);
  // Google Benchmark opens its output itself, and also takes the name from the environment.
  constexpr std::string_view out_flag = "--benchmark_out=";
  const char* variable = std::getenv("BENCHMARK_OUT");
  std::string out = variable != nullptr ? variable : "";
  for (const std::string& flag : arguments.extras) {
    if (flag.starts_with(out_flag)) out = flag.substr(out_flag.size());
  }
  refuse_if_input(out);
  return run_benchmarks(suite, registry, arguments.extras) ? Result::fine : Result::broken;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Time a suite under Google Benchmark; it takes that library's --benchmark_* flags",
      .examples = {"pathlab bench quickstart",
                   "pathlab bench speed --benchmark_filter=den520d --benchmark_out=speed.json"},
      .flags = suite_flags(),
      .run = bench_suite,
      .allows_extras = true};
}

}  // namespace pathlab::detail
