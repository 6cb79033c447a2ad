#!/usr/bin/env bash
# symbols.sh PREFIX: the libraries take no name outside heist_, and need only libc and hwloc.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

shared=$(find "$1" -name libheist.so) static=$(find "$1" -name libheist.a)

# check_names NM_ARGUMENT...
check_names() {
    local names
    names=$(nm --defined-only "$@" | awk 'NF == 3 { print $3 }')
    grep -qx heist_pool_create <<<"$names" || die "nm $*: heist_pool_create is missing"
    ! grep -v '^heist_' <<<"$names" || die "nm $*: the names above lack heist_"
}

check_names --dynamic "$shared"
# Hidden names in an archive still clash with a program's own.
check_names --extern-only "$static"

needed=$(readelf --dynamic "$shared" | sed -nE 's/.*\(NEEDED\).*\[(.*)\]/\1/p')
! grep -vE '^(lib(c|pthread|hwloc)\.|ld-)' <<<"$needed" || die "libheist needs the libraries above"
