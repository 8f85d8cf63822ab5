#!/usr/bin/env bash
# Runs the shipped suites afresh and keeps their Markdown tables in results/reference.
# `scripts/update-reference.sh SUITE...` does only those, as is needed for the long ones.
# It needs the data of `scripts/fetch-data.sh`. speed.yaml's figures are in docs/performance.md.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

(($# > 0)) || set -- quickstart textbook admissibility consistency accuracy bounded indexes evaluation \
  holte-2017 siag-2025 korf-1985 pancakes-2025 hanoi-2025 heavy-tiles-2025 \
  chen-2017 shaham-2017 siag-2023 memory harabor-2016
for suite; do
  PATHLAB_CACHE="" scripts/run.sh run "$suite" --fresh >/dev/null
  rm -rf "results/reference/$suite"
  mkdir -p "results/reference/$suite"
  cp "results/$suite"/tables/*.md "results/reference/$suite"
done
