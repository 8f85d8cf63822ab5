#!/usr/bin/env bash
# Checks the layout, the style and the types of the explorer's page and its tests.
set -euo pipefail
# shellcheck source=scripts/web-tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/web-tools.sh"
cd "$root"

page=experiments/explorer/page
prettier --log-level warn --check "$page"/*.{js,css} tests/browser eslint.config.js
eslint "$page" tests/browser
tsc --project "$page/jsconfig.json"
