#!/usr/bin/env bash
# Builds the libFuzzer targets with ASan and UBSan, and runs them one after another.
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]     (by default 120 seconds, and every target)
# Needs Clang 15 or later with its runtime: on Debian 12, clang-19 and libclang-rt-19-dev.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/fuzz
seconds=${1:-120}
targets=("${@:2}")
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: scripts/fuzz.sh [SECONDS [TARGET...]]" >&2
  exit 2
fi
if ((${#targets[@]} == 0)); then
  for folder in "$root"/tests/fuzz/seeds/*; do targets+=("$(basename "$folder")"); done
fi

flags="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS"
flags+=" -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake -S "$root" -B "$build" -DPATHLAB_TESTS=ON -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_COMPILER="${CXX:-clang++-19}" -DCMAKE_CXX_FLAGS="$flags" >/dev/null
cmake --build "$build" --target "${targets[@]/#/fuzz_}"

for target in "${targets[@]}"; do
  # The corpus stays for the next run, and so does any input that fails.
  mkdir -p "$build/runs/$target/corpus"
  cd "$build/runs/$target"
  echo "fuzzing $target for $seconds s in $PWD"
  if ! "$build/tests/fuzz/fuzz_$target" corpus "$root/tests/fuzz/seeds/$target" \
    -max_total_time="$seconds" -max_len=4096 -timeout=20 2>log; then
    tail -n 60 log >&2
    exit 1
  fi
  tail -n 1 log
done
