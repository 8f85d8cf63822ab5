#!/usr/bin/env bash
# Downloads the public data that the shipped suites need, and checks it against data.sha256.
set -euo pipefail

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
destination=$(dirname "$scripts")/data
mirror=
sets=()

usage() {
  cat <<'END'
Usage: scripts/fetch-data.sh [--out DIR] [--mirror ADDRESS] [SET...]

Sets (all of them by default):
  holte      one Dragon Age map with its scenario, for holte-2017.yaml
  brc        16 of them, for chen-2017-long.yaml and shaham-2017-long.yaml
  siag       all 156 Dragon Age maps with their scenarios (30 MB), for siag-2025.yaml
  pancakes   50 stacks of 14 pancakes, for pancakes-2025.yaml
  new-york   the DIMACS road graph of New York, by distance and by time, with 100 queries
  speed      New York, two Dragon Age maps and a maze, for speed.yaml
  voxels     three maps of voxels with their scenarios (3 MB), for voxels.yaml

  --out DIR          where to put the files; by default data/ in the checkout
  --mirror ADDRESS   take them from a copy of such a data folder: a URL or a local folder

Files that are already there with the right checksum are kept.
END
}

fail() {
  echo "fetch-data.sh: $2" >&2
  exit "$1"
}

public_address() {
  local path
  case $1 in
    voxels/*.3dmap) set -- "movingai/maps/warframe/${1#*/}" ;;
    voxels/*) set -- "movingai/scenarios/warframe/${1#*/}" ;;
  esac
  case $1 in
    dimacs/*.p2p)
      path=clinaresl/ksearch/e9e7c0937a9d7f14ed21f9f3d87afb991971a702/domains/roadmap/benchmark
      set -- dimacs/USA-road-d.NY.test
      ;;
    movingai/*) path=nathansttt/hog2/70842df4bb970ebba86c2c252c7fe7f7212fe909 ;;
    papers/* | puzzles/*)
      path=SPL-BGU/BiHS-Consistent-F2E/706622044752a95d97f183c427ce358ff598cb63/instances
      ;;
    dimacs/*) path=XiangQibu/NEWYORK_DATASET/c9ddff75fa955dd514b2ebfe03fff4a0e1390158 ;;
  esac
  echo "https://raw.githubusercontent.com/$path/${1#*/}"
}

download() {
  local address
  if [[ -n $mirror && $mirror != *://* ]]; then
    cat -- "$mirror/$1"
    return
  fi
  if [[ -n $mirror ]]; then address=${mirror%/}/$1; else address=$(public_address "$1"); fi
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --url "$address"
}

# A line of the public file reads "ID SOURCE TARGET". A mirror has the result.
derive_queries() {
  if [[ -n $mirror ]]; then
    download "$1"
    return
  fi
  download "$1" | awk '
    BEGIN { print "c 100 query pairs for the New York graphs, from the ksearch project"
            print "p aux sp p2p 100" }
    { print "q", $2, $3 }'
}

# The scenario rows whose endpoints the paper's instance list names, in the list's order.
# A line of that list reads "dao/arena.map:  (1, 10)-(13, 11)".
derive_scenario() (
  cd "$destination"
  awk 'BEGIN { print "version 1" }
       FILENAME ~ /scen$/ { rows[$2, $5, $6, $7, $8] = $0; next }
       { gsub(/[-:(),]/, " "); print rows["maps/" $1, $2, $3, $4, $5] }' \
    movingai/scenarios/dao/*.map.scen papers/grid_instances.txt
)

has_checksum() {
  [[ -f $1 && $(sha256sum <"$1") == "$2  -" ]]
}

# Runs `maker` for each listed file that matches `pattern` and is not there yet.
obtain() {
  local maker=$1 pattern=$2 checksum name file
  while read -r checksum name; do
    file=$destination/$name
    has_checksum "$file" "$checksum" && continue
    echo "$name" >&2
    mkdir -p -- "$(dirname -- "$file")"
    draft=$file.part
    "$maker" "$name" >"$draft" </dev/null ||
      fail 3 "cannot get $name; try again, or name a copy of the data with --mirror"
    has_checksum "$draft" "$checksum" ||
      fail 3 "$name has the wrong checksum, so it is not the version that the suites expect"
    mv -- "$draft" "$file"
  done < <(grep -E "  $pattern" "$scripts/data.sha256")
}

while (($#)); do
  case $1 in
    --out | --mirror)
      [[ -n ${2:-} ]] || fail 2 "$1 needs a value"
      if [[ $1 == --out ]]; then destination=$2; else mirror=$2; fi
      shift
      ;;
    holte | brc | siag | pancakes | new-york | voxels) sets+=("$1") ;;
    speed) sets+=(speed new-york) ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail 2 "unknown argument '$1'" ;;
  esac
  shift
done
((${#sets[@]})) || sets=(holte brc siag pancakes speed new-york voxels)

draft=
trap 'rm -f -- "$draft"' EXIT
grids='Grids: N. Sturtevant, Moving AI Lab, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012. The Dragon Age maps are by BioWare, who allow their use in research.'
credits=()
for set in "${sets[@]}"; do
  case $set in
    holte)
      obtain download 'movingai/(maps|scenarios)/dao/brc203d'
      credits+=("$grids")
      ;;
    brc)
      obtain download 'movingai/(maps|scenarios)/dao/brc'
      credits+=("$grids")
      ;;
    siag)
      obtain download '(movingai/(maps|scenarios)/dao|papers)/'
      obtain derive_scenario 'movingai/dao-3149'
      credits+=("$grids" 'The choice of 3,149 problems: L. Siag and S. Shperberg.')
      ;;
    pancakes)
      obtain download 'puzzles/'
      credits+=('The 50 stacks of pancakes: L. Siag and S. Shperberg.')
      ;;
    speed)
      obtain download 'movingai/.*/(den520d|brc202d|maze512-8-0)'
      credits+=("$grids")
      ;;
    voxels)
      obtain download 'voxels/'
      credits+=('Voxels: D. Brewer and N. Sturtevant, Moving AI Lab. The maps are from the game Warframe.')
      ;;
    new-york)
      obtain download 'dimacs/USA'
      obtain derive_queries 'dimacs/NY-100'
      credits+=('The 100 New York queries: the ksearch project, clinaresl/ksearch on GitHub.')
      credits+=('New York: 9th DIMACS Implementation Challenge (C. Demetrescu, A. Goldberg, D. Johnson), from US Census TIGER/Line data.')
      ;;
  esac
done

echo "The data is in $destination. Please credit it when you publish:"
printf '%s\n' "${credits[@]}" | sort -u | fold -s -w 96
