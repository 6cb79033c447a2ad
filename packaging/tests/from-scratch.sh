#!/usr/bin/env bash
# heist as a user gets it, outside the checkout: from a clone of a git URL and from the .deb, and
# then with the sources gone. The .deb is really installed, and removed again.
set -euo pipefail
# shellcheck source=packaging/tests/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/helpers.sh"

check() {
    say "---- $*"
    "$@"
}

# A repository of the files as they are now, committed or not.
publish() {
    mkdir origin
    project_files . | tar -C "$HEIST_ROOT" --null --files-from - -c | tar -x -C origin
    git -C origin init -q --initial-branch main
    git -C origin add --force .
    git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Snapshot
}

has_charts() {
    grep -qs '</svg>' "$1"/charts/*.svg || die "there are no charts in $1"
}

tour_ends_in_charts_and_keeps_earlier_results() {
    configure_project clone clone/build -DHEIST_TESTS=OFF
    clone/scripts/sweep.sh --repeat 1 >said
    has_charts clone/results/tour-1
    grep -qF "$PWD/clone/results/tour-1/charts" said || die "sweep.sh did not name the charts"

    cp -r clone/results/tour-1 before
    printf '[nothing]\nworkload = null\n' >clone/sweeps/tour.ini
    echo 'const int a_change_to_the_code = 1;' >>clone/harness/cli/main.c
    clone/scripts/sweep.sh --repeat 1 >said
    has_charts clone/results/tour-2
    diff -r before clone/results/tour-1
    git -C clone checkout -q .
}

install_and_package() {
    "$HEIST_ROOT/scripts/run-doc.sh" --checkout clone "$HEIST_ROOT/docs/install.md"
    "$HEIST_ROOT/packaging/tests/stage.sh" clone/build "$prefix" >/dev/null
    mv clone/build/heist_*.deb heist.deb
}

# links_with_cmake [CMAKE_OPTION...]
links_with_cmake() {
    local language folder
    for language in C CXX; do
        folder=$(mktemp -d -p "$scratch")
        # Without pkg-config, nothing that the harness or the tests need can be found.
        configure_project consumer "$folder" -DLANGUAGE="$language" --no-warn-unused-cli \
            -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
        build "$folder"
        "$folder/with_heist"
        "$folder/with_shared"
        ! grep -E 'command.*/consumer/' "$folder/compile_commands.json" | grep -E ' -(W|O|D|std)' ||
            die "heist's own flags reached the user's program"
    done
}

links_with_pkg_config() {
    local -a flags
    # shellcheck disable=SC2162 # pkg-config escapes a space in a path with a backslash
    read -a flags < <(pkg-config --cflags --libs heist)
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror consumer/fib.c "${flags[@]}" -o program
    ./program
    c++ -std=c++11 -Wall -Wextra -Werror consumer/sum.cpp "${flags[@]}" -o program
    ./program
    # shellcheck disable=SC2162
    read -a flags < <(pkg-config --static --cflags --libs heist)
    cc consumer/fib.c "${flags[@]/#-lheist/-l:libheist.a}" -o program
    ./program
}

# example_ends_in_charts PREFIX
example_ends_in_charts() {
    local folder
    folder=$(mktemp -d -p "$scratch")
    cp "$1"/share/heist/example/*.c "$folder/mine.c"
    (cd "$folder" && env -i PATH="$1/bin:/usr/bin:/bin" heist sweep mine.c --repeat 1 --out results)
    has_charts "$folder/results"
}

works_under() {
    check example_ends_in_charts "$1"
    check links_with_cmake
    check links_with_pkg_config
}

install_deb() {
    local depends name
    depends=$(dpkg-deb --field heist.deb Depends)
    say "Depends: $depends"
    for name in libhwloc15 libcsv3 libglib2.0 gnuplot c-compiler; do
        [[ $depends == *"$name"* ]] || die "the package does not depend on $name"
    done
    [[ $(missing_packages heist) ]] || die "heist is installed here already; remove it first"
    trap 'rm -rf "$scratch"; as_root dpkg --purge heist' EXIT
    apt_get install -y --no-install-recommends --no-remove ./heist.deb
}

need_heist_packages
need_packages git file
unset HEIST_BUILD HEIST_PEERS
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod go+rx "$scratch" # for apt, which reads the package as another user
cd "$scratch"
prefix="$scratch/moved prefix"
cp -r "$HEIST_ROOT/packaging/tests/consumer" .

check publish
git clone -q "file://$scratch/origin" clone
check tour_ends_in_charts_and_keeps_earlier_results
check install_and_package
check links_with_cmake -DHEIST_GIT_URL="file://$scratch/origin"

rm -rf origin clone "$scratch"/tmp.*
(
    use_prefix "$prefix"
    works_under "$prefix"
)
rm -rf "$prefix"
check install_deb
works_under /usr
