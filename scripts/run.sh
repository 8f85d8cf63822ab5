#!/usr/bin/env bash
# Installs what is missing, builds pathlab, and runs it: with the given arguments, or else on the
# quickstart suite.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_missing "${program_packages[@]}"
[[ -x $root/build/pathlab ]] || configure release
build "$root/build" pathlab
(($# > 0)) || set -- run quickstart
exec "$root/build/pathlab" "$@"
