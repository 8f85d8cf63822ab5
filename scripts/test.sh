#!/usr/bin/env bash
# Installs what is missing, builds the tests and runs them. Arguments go to ctest, as in
# `scripts/test.sh -L generators`. Tests on real data run when PATHLAB_DATA, or data/, holds it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_missing "${test_packages[@]}"
configure tests
build "$root/build"
# The tests run in other folders.
PATHLAB_DATA=$(realpath --canonicalize-missing -- "${PATHLAB_DATA:-$root/data}")
export PATHLAB_DATA
exec ctest --test-dir "$root/build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
