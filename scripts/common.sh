# shellcheck shell=bash
# What the project's scripts share. Source it; it defines names and runs nothing.

HEIST_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
HEIST_BUILD=${HEIST_BUILD:-$HEIST_ROOT/build}

# What building heist, testing it and drawing its charts take, by Debian's and Ubuntu's names.
HEIST_PACKAGES=(
    build-essential cmake pkg-config
    libhwloc-dev libcsv-dev libpopt-dev libinih-dev libjansson-dev libglib2.0-dev libssl-dev
    libcmocka-dev groff-base
    gnuplot-nox fonts-dejavu-core
)

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "${0##*/}: $*"
    exit 1
}

# Ends a check that cannot run here. ctest and .ci/run count this exit code as skipped.
skip() {
    say "${0##*/}: skipped: $*"
    exit 77
}

have() {
    command -v "$1" >/dev/null
}

# as_root COMMAND...
as_root() {
    if [[ $(id -u) == 0 ]]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        die "this needs root, and there is no sudo. As root, run: $*"
    fi
}

# Prints those of the named packages that are neither installed nor provided by one that is:
# gnuplot-qt provides gnuplot-nox, and installing the second would remove the first.
missing_packages() {
    local present package
    present=$(dpkg-query --show --showformat \
        '${db:Status-Status} ${Package} ${Package}:${Architecture} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ' ,' '\n')
    for package; do
        grep -qxF -- "$package" <<<"$present" || printf '%s\n' "$package"
    done
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@" >&2
}

# need_packages PACKAGE... installs those that are missing. Without apt it names them and goes on,
# since they may well be there under other names.
need_packages() {
    if ! have apt-get || ! have dpkg-query; then
        say "This is not Debian or Ubuntu, so nothing is installed for you."
        say "You need your system's counterparts of: $*"
        return
    fi
    local missing
    read -ra missing <<<"$(missing_packages "$@" | xargs)"
    ((${#missing[@]})) || return 0

    say "Installing: ${missing[*]}"
    [[ $(id -u) == 0 ]] || have sudo ||
        die "there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}"
    # One broken third-party source fails the update, and seldom matters to the install.
    apt_get update || say "The package lists were not all updated; trying with those at hand."
    apt_get install -y --no-install-recommends --no-remove "${missing[@]}" ||
        die "could not install: ${missing[*]}"
}

need_heist_packages() {
    need_packages "${HEIST_PACKAGES[@]}"
}

# use_prefix PREFIX makes the shell, CMake, pkg-config and the loader find the heist there.
use_prefix() {
    local pc_dir
    pc_dir=$(find "$1" -name heist.pc -printf '%h')
    [[ $pc_dir ]] || die "heist is not installed under $1"
    export PATH=$1/bin:$PATH CMAKE_PREFIX_PATH=$1${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
    export PKG_CONFIG_PATH=$pc_dir${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export LD_LIBRARY_PATH=${pc_dir%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# project_files PATHSPEC... prints the files that git has or would add, each ended by a NUL.
project_files() {
    local file
    git -C "$HEIST_ROOT" ls-files -z --cached --others --exclude-standard -- "$@" |
        while IFS= read -rd '' file; do
            [[ ! -e $HEIST_ROOT/$file ]] || printf '%s\0' "$file"
        done
}

# configure_project SOURCE DIR [CMAKE_OPTION...]
configure_project() {
    cmake -S "$1" -B "$2" --log-level=NOTICE "${@:3}" >&2
}

# configure DIR [CMAKE_OPTION...]
configure() {
    configure_project "$HEIST_ROOT" "$@"
}

# configure_model DIR: the runtime under the model checker, which is a project of its own.
configure_model() {
    need_packages build-essential cmake relacy-dev
    configure_project "$HEIST_ROOT/runtime/tests/model" "$1" -DCMAKE_C_COMPILER=gcc \
        -DCMAKE_CXX_COMPILER=g++
}

# build DIR [TARGET...]
build() {
    local targets=("${@:2}")
    cmake --build "$1" --parallel "$(nproc)" --target "${targets[@]:-all}" >&2
}

# build_command [CMAKE_OPTION...]
# shellcheck disable=SC2120 # most callers have no options
build_command() {
    need_heist_packages
    configure "$HEIST_BUILD" "$@"
    build "$HEIST_BUILD" heist
}

# A folder that was set up for debugging would give timings that mean nothing.
build_for_timing() {
    build_command -DCMAKE_BUILD_TYPE=Release -DHEIST_SANITIZE= -DHEIST_HARNESS=ON
}

# run_tests DIR [CTEST_OPTION...]
run_tests() {
    (cd "$1" && ctest --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}")
}
