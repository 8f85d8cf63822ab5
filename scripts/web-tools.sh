# shellcheck shell=bash
# Sourced by the scripts that check the explorer's page: installs Node.js and package.json's tools.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

command -v npm >/dev/null || install_missing nodejs npm
if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
  echo "Installing the tools of package.json into node_modules with npm" >&2
  npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund >&2
fi
PATH=$root/node_modules/.bin:$PATH
