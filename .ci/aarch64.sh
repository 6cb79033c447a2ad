#!/usr/bin/env bash
# Cross-builds the runtime and the workloads for AArch64, and runs their tests under qemu-user.
# That checks the fiber switch and the portable leaves. It does not check weak memory ordering:
# qemu keeps the host's. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

folder=$HEIST_BUILD-aarch64
root=$folder/root
libraries=(libhwloc-dev libhwloc15 libudev1 libcmocka-dev libcmocka0 libssl-dev libssl3)

# apt with package lists of its own, so that the machine gains no foreign architecture.
arm_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State="$folder/apt" \
        -o Dir::State::status=/dev/null -o Dir::Cache="$folder/apt" "$@"
}

unpack_libraries() {
    say "Unpacking for arm64 in $root: ${libraries[*]}"
    rm -rf "${folder:?}/apt" "$root"
    mkdir -p "$folder/apt/lists/partial" "$root/usr/lib"
    ln -s usr/lib "$root/lib"
    arm_apt update || say "The package lists were not all updated; trying with those at hand."
    (cd "$folder/apt" && arm_apt download "${libraries[@]}")
    local package
    for package in "$folder"/apt/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
    done
    rm -rf "${folder:?}/apt"
    echo "${libraries[*]}" >"$root/packages"
}

[[ $(uname -m) != aarch64 ]] || skip "this machine is AArch64, so the other steps cover it"
grep -qsx ID=debian /etc/os-release || skip "it needs Debian, whose archive has arm64 packages"

need_packages cmake make pkg-config gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
grep -qsxF "${libraries[*]}" "$root/packages" || unpack_libraries
configure "$folder" -DCMAKE_TOOLCHAIN_FILE="$HEIST_ROOT/cmake/aarch64.cmake" \
    -DHEIST_ARM_ROOT="$root" -DHEIST_HARNESS=OFF -DHEIST_WORKLOADS=ON -DHEIST_WERROR=ON \
    -DCMAKE_C_FLAGS="-include \"$HEIST_ROOT/.ci/qemu_atomics.h\""
build "$folder"
HEIST_TESTS_EMULATED=1 run_tests "$folder" "$@"
