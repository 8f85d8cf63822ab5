#!/usr/bin/env bash
# Installs what is missing and tests the Python package against build/pathlab, or against the program
# that PATHLAB names. Arguments go to pytest, as in `scripts/test-python.sh -k networkx`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_missing "${python_packages[@]}" python3-{pil,pytest,scipy}
if [[ -z ${PATHLAB:-} ]]; then
  install_missing "${program_packages[@]}"
  [[ -x $root/build/pathlab ]] || configure release
  build "$root/build" pathlab
fi
# The tests run in other folders.
PATHLAB=$(realpath -- "$(command -v -- "${PATHLAB:-$root/build/pathlab}")")
export PATHLAB PYTHONPATH=$root/python
exec /usr/bin/python3 -m pytest -q -p no:cacheprovider "$root/python/tests" "$@"
