#!/usr/bin/env bash
# variant.sh NAME [--build-only | CTEST_OPTION...] builds the project in one way, and tests it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

variant=${1:-}
# -O1 compiles in half the time, and keeps the accesses that a sanitizer is there to see.
sanitized=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O1 -DCMAKE_C_COMPILER=gcc)
case $variant in
gcc) options=(-DCMAKE_C_COMPILER=gcc -DHEIST_WERROR=ON) ;;
clang) options=(-DCMAKE_C_COMPILER=clang -DHEIST_WERROR=ON) && need_packages clang ;;
asan) options=("${sanitized[@]}" '-DHEIST_SANITIZE=address,undefined') ;;
tsan) options=("${sanitized[@]}" -DHEIST_SANITIZE=thread) ;;
portable) # the fiber switch of processors that have no assembly here
    options=(-DHEIST_HARNESS=OFF -DHEIST_WERROR=ON -DCMAKE_{C,ASM}_FLAGS=-DHEIST_PORTABLE_FIBERS)
    ;;
*) die "usage: variant.sh gcc|clang|asan|tsan|portable [--build-only | CTEST_OPTION...]" ;;
esac

need_heist_packages
configure "$HEIST_BUILD-$variant" "${options[@]}"
build "$HEIST_BUILD-$variant"
[[ ${2:-} != --build-only ]] || exit 0
# The installed product does not depend on the variant, and scripts/test.sh covers it.
run_tests "$HEIST_BUILD-$variant" --label-exclude installed "${@:2}"
