# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: the checkout's folder, the packages, and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

program_packages=(
  g++ cmake ninja-build pkgconf gnuplot-nox fonts-dejavu-core
  libbenchmark-dev libboost-dev libboost-iostreams-dev libcli11-dev libcpp-httplib-dev libcsv-dev
  libexpat1-dev libfmt-dev liblemon-dev libnanoflann-dev libosmium2-dev libpng-dev libprotozero-dev
  libpugixml-dev libsqlite3-dev libsqlitecpp-dev libssl-dev libutf8proc-dev libyaml-cpp-dev
  libgraphviz-dev libzip-dev nlohmann-json3-dev zlib1g-dev
)
test_packages=("${program_packages[@]}" libgmock-dev libgtest-dev)
python_packages=(python3-cloudpickle python3-networkx python3-pandas)

fail() {
  echo "$*" >&2
  exit 1
}

is_installed() {
  # Debian's other builds of gnuplot would have to be removed to make room for this one.
  if [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null; then return 0; fi
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Installs those of the named packages that are missing. Other systems than Debian and Ubuntu are
# left alone: there CMake names what it cannot find.
install_missing() {
  command -v apt-get >/dev/null || return 0
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
  for package; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
  # One broken source fails the update, though the others may have all that we need.
  "${apt[@]}" update -qq >&2 || true
  "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}" >&2 && return
  echo "That failed. Ask an administrator to run: apt-get install ${missing[*]}" >&2
  exit 3
}

# One job per core, but no more than one per gigabyte, which is what a compiler may take.
parallel_jobs() {
  awk -v cores="$(nproc)" '/^MemAvailable/ { jobs = int($2 / 2^20) }
    END { print (jobs < 1 ? 1 : jobs < cores ? jobs : cores) }' /proc/meminfo
}

# build FOLDER [TARGET...], with all its output on stderr.
build() {
  cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(parallel_jobs)}" \
    --target "${2:-all}" "${@:3}" >&2
}

# configure PRESET [CMAKE OPTION...]. A folder that exists keeps the generator that made it.
configure() {
  CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} \
    cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null
}
