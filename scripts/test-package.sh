#!/usr/bin/env bash
# Makes the Debian package, unpacks it outside the checkout and uses it there: the program, the
# Python package, every installed header, the search library on its own, programs written for the
# last release, and the examples.
# `scripts/test-package.sh PREFIX` uses what `cmake --install` put there instead.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

prefix=${1:+$(realpath -- "$1")}
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "$*" >&2
  exit 1
}

if [[ -z $prefix ]]; then
  install_missing "${program_packages[@]}" dpkg-dev file
  [[ -x $root/build/pathlab ]] || configure release
  build "$root/build" pathlab
  cpack --config "$root/build/CPackConfig.cmake"
  dpkg-deb --extract pathlab_*.deb .
  prefix=$scratch/usr
fi
docs=$prefix/share/doc/pathlab
"$prefix/bin/pathlab" run quickstart --dry-run

install_missing "${python_packages[@]}"
PATHLAB='' PATH=$prefix/bin:$PATH PYTHONPATH=$prefix/lib/python3/dist-packages /usr/bin/python3 -B - <<'END'
import networkx, pathlab
graph = pathlab.from_networkx(networkx.grid_2d_graph(3, 3))
suite = {"graphs": [graph], "algorithms": [pathlab.solver(networkx.dijkstra_path)], "figures": False}
assert set(pathlab.run(suite, "from-python").runs.status) == {"optimal"}
END

# Only the installed headers are on the include path, so a missing one shows.
mkdir library
find "$prefix/include" -name '*.hpp' -printf '#include <%P>\n' >library/main.cpp
echo 'int main() {}' >>library/main.cpp
cat >library/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(library CXX)
find_package(pathlab 0.1 REQUIRED)
add_executable(library main.cpp)
target_link_libraries(library PRIVATE pathlab::algorithms)
END
export CMAKE_PREFIX_PATH=$prefix CMAKE_GENERATOR=Ninja
cmake -S library -B library/build -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,fmt,SQLiteCpp,yaml-cpp}=ON
build library/build

# Copies a project here and builds it. Nothing below looks at times, so it is not optimised.
build_project() {
  local name=${1##*/}
  cp -r "$1" "$name"
  cmake -S "$name" -B "$name/build" -DCMAKE_BUILD_TYPE=None --log-level=WARNING
  build "$name/build"
}

build_project "$root/tests/released"
released/build/library
released/build/harness run released/suite.yaml --out results/released

build_project "$docs/examples/own-components"
own-components/build/mylab run own-components/suite.yaml --out results/own
grep -q ',indexed,.*,optimal,' results/own/runs.csv

build_project "$docs/examples/top-spin"
top-spin/build/top-spin run top-spin/suite.yaml --out results/top-spin
grep -q ',ida-star,.*,optimal,' results/top-spin/runs.csv

build_project "$docs/examples/fringe"
(($(wc -l <fringe/main.cpp) < 80)) || fail "The fringe search no longer fits in 80 lines."
fringe/build/fringe run fringe/suite.yaml --out results/fringe

# An edit reruns the search's own 40 rows and nothing else. This one makes it overestimate, so
# answers that came from the store would be right, and fresh ones are wrong.
baseline_rows() { grep -v ',fringe,' results/fringe/runs.csv; }
before=$(baseline_rows)
sed -i 's/g + h_(node)/g + 3 * h_(node)/' fringe/main.cpp
build fringe/build
status=0
fringe/build/fringe run fringe/suite.yaml --out results/fringe >second-run.log 2>&1 || status=$?
for expected in 'stored rows reused: 200; rows to run: 40$' 'have changed code: fringe$' \
  'queries put to Boost: 0;'; do
  grep -q "$expected" second-run.log || fail "No '$expected' in: $(<second-run.log)"
done
[[ $(baseline_rows) == "$before" ]] || fail "The baselines' rows changed."
((status == 1)) || fail "The run of the broken search ended with status $status."
grep -q ',fringe,.*,wrong,' results/fringe/runs.csv || fail "The old answers were served again."
echo "The package works."
