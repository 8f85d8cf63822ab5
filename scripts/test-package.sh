#!/usr/bin/env bash
# Makes the Debian package, unpacks it outside the checkout and uses it there: the program, every
# installed header, the search library on its own, and the example project through find_package.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_missing "${program_packages[@]}" dpkg-dev file
[[ -x $root/build/pathlab ]] || configure release
build "$root/build" pathlab
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"

cpack --config "$root/build/CPackConfig.cmake"
dpkg-deb --extract pathlab_*.deb .
usr/bin/pathlab run quickstart --dry-run

# Only the installed headers are on the include path, so a missing one shows.
mkdir library
find usr/include -name '*.hpp' -printf '#include <%P>\n' >library/main.cpp
echo 'int main() {}' >>library/main.cpp
cat >library/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(library CXX)
find_package(pathlab 0.1 REQUIRED)
add_executable(library main.cpp)
target_link_libraries(library PRIVATE pathlab::algorithms)
END
export CMAKE_PREFIX_PATH=$scratch/usr CMAKE_GENERATOR=Ninja
cmake -S library -B library/build -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,fmt,SQLiteCpp,yaml-cpp}=ON
build library/build

cp -r usr/share/doc/pathlab/examples/own-components example
cmake -S example -B example/build
build example/build
example/build/mylab run example/suite.yaml
grep -q ',from-target,.*,optimal,' results/suite/runs.csv
echo "The package works."
