#include <fmt/format.h>

#include <pathlab/experiments/bundle/instructions.hpp>
#include <pathlab/experiments/cluster/slurm.hpp>
#include <pathlab/experiments/report/text/escape.hpp>

namespace pathlab::detail {

std::string bundle_readme(const std::string& suite_file, bool runs_commands,
                          const std::string& data_source) {
  std::string text = fmt::format(R"(# An experiment, and how to repeat it

`results/report.html` shows what was found, and `results/runs.csv` has every row. The experiment is
{}, with its input files beside it. With pathlab {} or later on your PATH, or named by `PATHLAB`,

    ./rerun.sh{}

runs it again into `rerun/`. That fails if any status, cost or count differs. Times are compared too,
but not judged. A limit on time or memory, or a search on two threads, may change counts by itself.
)",
                                 markdown_escaped(suite_file), PATHLAB_VERSION,
                                 runs_commands ? " --allow-commands" : "");
  if (runs_commands)
    text += "\nThis suite starts programs of its own, with all your rights. Read them first.\n";
  if (!data_source.empty()) {
    text += fmt::format(
        "\nThe files in `data.sha256` are not included. Put them in `data/`, or name their folder "
        "with\n`PATHLAB_DATA`. They come from: {}\n",
        markdown_escaped(data_source));
  }
  return text;
}

std::string rerun_script(const std::string& suite_file) {
  return fmt::format(R"sh(#!/bin/sh
# Runs the suite again, and compares. Arguments go to `pathlab run`.
set -eu
pathlab=$(command -v "${{PATHLAB:-pathlab}}") || {{ echo "Install pathlab first." >&2 && exit 3; }}
pathlab=$(realpath -- "$pathlab")
data=$(realpath -m -- "${{PATHLAB_DATA:-$(dirname -- "$0")/data}}")
cd -- "$(dirname -- "$0")"

sha256sum --check --quiet suite.sha256
if [ -f data.sha256 ]; then (cd -- "$data" && sha256sum --check --quiet) <data.sha256; fi
# Status 1 is a finding, which the first run may have had too.
status=0
"$pathlab" run {} --data "$data" --out rerun --fresh "$@" || status=$?
[ "$status" -le 1 ] || exit "$status"
"$pathlab" compare results rerun --fail-on status --fail-on cost --fail-on counts
)sh",
                     shell_word(suite_file));
}

}  // namespace pathlab::detail
