#!/usr/bin/env bash
# Installs what the peers need and builds them into build/peers: all, or those named.
#
#     scripts/peers.sh [tbb] [openmp] [rayon] [java] [go]
set -euo pipefail
# shellcheck source=workloads/peers/toolchains.sh
source "$(dirname "${BASH_SOURCE[0]}")/../workloads/peers/toolchains.sh"

# build_native TARGET PACKAGE...
build_native() {
    need_packages build-essential cmake libssl-dev "${@:2}"
    configure_project "$PEER_SOURCES/native" "$PEER_WORK/native"
    build "$PEER_WORK/native" "$1"
}

build_tbb() {
    build_native tbb libtbb-dev
    install "$PEER_WORK/native/tbb" "$PEERS"
}

build_openmp() {
    build_native openmp libomp-dev
    install "$PEER_WORK/native/openmp" "$PEERS"
}

build_rayon() {
    build_native heist_leaves librust-rayon-dev
    have cargo || need_packages cargo
    run_cargo build --release
    install "$PEER_WORK/rayon/target/release/heist-peer-rayon" "$PEERS/rayon"
}

build_java() {
    use_java
    rm -rf "$PEERS/java" "$PEERS/java.d"
    javac -d "$PEERS/java.d" "$PEER_SOURCES"/java/*.java
    ln -s "$(dirname "$(readlink -f "$(command -v javac)")")/java" "$PEERS/java.d/jvm"
    install "$PEER_SOURCES/java/launcher.sh" "$PEERS/java"
}

build_go() {
    use_go
    go -C "$PEER_SOURCES/go" build -trimpath -buildvcs=false -o "$PEERS/go"
}

chosen=("$@")
(($#)) || chosen=("${PEER_NAMES[@]}")
for name in "${chosen[@]}"; do
    [[ " ${PEER_NAMES[*]} " == *" $name "* ]] && continue
    say "usage: ${0##*/} [PEER...], where a PEER is one of: ${PEER_NAMES[*]}"
    [[ $name == --help || $name == -h ]] || exit 2
    exit 0
done

mkdir -p "$PEERS" "$PEER_WORK"
failed=()
for name in "${chosen[@]}"; do
    # One that fails does not stop the others. Within `if` or `||`, bash would ignore `set -e`.
    set +e
    (
        set -e
        "build_$name"
        version=$("$PEERS/$name" --version)
        say "Built $PEERS/$name: $version"
    )
    status=$?
    set -e
    ((status == 0)) || failed+=("$name")
done
((${#failed[@]} == 0)) || die "not built: ${failed[*]}"
