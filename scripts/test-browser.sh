#!/usr/bin/env bash
# Tests the explorer in headless Chromium: `scripts/test-browser.sh [PROGRAM]`, by default on
# build/pathlab. CHROMIUM may name another browser of that family.
set -euo pipefail
# shellcheck source=scripts/web-tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/web-tools.sh"

PATHLAB=$(realpath --canonicalize-missing -- "${1:-$root/build/pathlab}")
if [[ ! -x $PATHLAB ]]; then
  echo "There is no program $PATHLAB; build it with scripts/run.sh" >&2
  exit 2
fi
command -v "${CHROMIUM:=chromium}" >/dev/null || install_missing chromium
CHROMIUM=$(command -v "$CHROMIUM")
export PATHLAB CHROMIUM
exec node --test --test-reporter=spec "$root"/tests/browser/*.test.js
