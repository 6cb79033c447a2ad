#!/usr/bin/env bash
# Builds the peers, lints each with its language's tools, and checks their answers.
set -euo pipefail
# shellcheck source=workloads/peers/toolchains.sh
source "$(dirname "${BASH_SOURCE[0]}")/../workloads/peers/toolchains.sh"
cd "$HEIST_ROOT"

lint_go() (
    use_go
    changes=$(gofmt -d "$PEER_SOURCES/go")
    [[ ! $changes ]] || die "gofmt: $changes"
    go -C "$PEER_SOURCES/go" vet
)

lint_java() (
    use_java
    javac -Xlint:all -Werror --release 17 -d "$PEER_WORK/java-lint" "$PEER_SOURCES"/java/*.java
)

lint_rust() {
    run_cargo fmt --version 2>/dev/null || need_packages rustfmt
    run_cargo clippy --version 2>/dev/null || need_packages rust-clippy
    run_cargo fmt --check
    run_cargo clippy -- -D warnings
}

# The main build's clang-tidy run cannot compile these: it knows neither runtime.
lint_native() {
    need_packages clang-tidy
    printf '%s\0' "$PEER_SOURCES"/native/*.cpp |
        xargs -0 -P "$(nproc)" -n 1 clang-tidy --quiet -p "$PEER_WORK/native"
}

checked=(tbb openmp rayon java)
if (use_go); then
    checked+=(go)
    lint_go
else
    say "The go peer is skipped."
fi
build_command
scripts/peers.sh "${checked[@]}"
lint_java
lint_rust
lint_native
workloads/peers/tests/check.sh "${checked[@]}"
