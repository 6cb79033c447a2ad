# shellcheck shell=bash
# Where the peers and their toolchains are, for the scripts that build and check them. Source it.
# shellcheck disable=SC2034 # those scripts use the variables

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

PEER_NAMES=(tbb openmp rayon java go)
PEER_SOURCES=$HEIST_ROOT/workloads/peers
PEERS=$(realpath -m "${HEIST_PEERS:-$HEIST_BUILD/peers}")
PEER_WORK=$(realpath -m "$HEIST_BUILD/peers-work")
TOOLCHAINS=${XDG_CACHE_HOME:-$HOME/.cache}/heist
DEBIAN_CRATES=/usr/share/cargo/registry

# use_conda_forge NAME PACKAGE PROGRAM puts the package first on PATH, fetching it unless its
# program is in the cache already. False if it cannot be had.
use_conda_forge() {
    local prefix=$TOOLCHAINS/$1
    if [[ ! -x $prefix/bin/$3 ]]; then
        have micromamba || return
        say "Installing $2 from conda-forge in $prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "$2" >&2 || return
    fi
    PATH=$prefix/bin:$PATH
}

# has_release LEAST PATTERN COMMAND...: the command prints PATTERN, then a number of at least LEAST.
has_release() {
    [[ $("${@:3}" 2>&1) =~ $2([0-9]+) ]] && ((BASH_REMATCH[1] >= $1))
}

use_go() {
    export GOTOOLCHAIN=local CGO_ENABLED=0
    has_release 25 'go1\.' go version && return
    unset GOROOT
    use_conda_forge go go-nocgo=1.26 go ||
        die "the go peer needs Go 1.25 or later on PATH, or micromamba to fetch it from conda-forge"
}

use_java() {
    has_release 21 'javac ' javac -version && return
    use_conda_forge java openjdk=25 javac && return
    have javac || need_packages default-jdk-headless
    has_release 17 'javac ' javac -version ||
        die "the java peer needs a JDK 17 or later on PATH, or micromamba to fetch one"
    has_release 21 'javac ' javac -version ||
        say "This JDK has no virtual threads, so java will skip the workloads that wait." \
            "For those, put a JDK 21 or later on PATH, or install micromamba."
}

# run_cargo COMMAND [ARGUMENT...] works on a copy, since cargo writes beside the sources. With
# Debian's crates it needs no network.
run_cargo() (
    mkdir -p "$PEER_WORK/rayon/.cargo"
    cd "$PEER_WORK/rayon" || exit
    rm -rf src Cargo.lock
    cp -rp "$PEER_SOURCES/rayon/." .
    if compgen -G "$DEBIAN_CRATES/rayon-[0-9]*" >/dev/null; then
        printf '%s\n' "net.offline = true" "source.crates-io.replace-with = 'debian'" \
            "source.debian.directory = '$DEBIAN_CRATES'" >.cargo/config.toml
    fi
    cargo generate-lockfile --quiet
    local package
    package=$(cargo pkgid rayon)
    PEER_VERSION="rayon ${package##*[@:#]}, $(rustc --version)" \
    PEER_LEAVES=$PEER_WORK/native/leaves cargo --quiet "$@" >&2
)
