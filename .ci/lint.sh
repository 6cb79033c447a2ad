#!/usr/bin/env bash
# lint.sh format|shell|tidy... runs those linters on all code, tests included.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
cd "$HEIST_ROOT"

lint_format() {
    project_files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
}

lint_shell() {
    project_files '*.sh' '*.bash' .ci/run | xargs -0 shellcheck
}

# tidy BUILD_DIR PATHSPEC...
tidy() {
    project_files "${@:2}" |
        xargs -0 -P "$(nproc)" -n 1 clang-tidy --quiet -p "$1" --extra-arg="-I$1/include" 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

lint_tidy() {
    local model=runtime/tests/model status=0
    need_heist_packages
    configure "$HEIST_BUILD-tidy" -DCMAKE_C_COMPILER=clang || return
    configure_model "$HEIST_BUILD-model" || return
    tidy "$HEIST_BUILD-tidy" '*.c' '*.cpp' ':!workloads/peers/native' ":!$model" || status=$?
    tidy "$HEIST_BUILD-model" "$model/*.c" "$model/*.cpp" || status=$?
    return "$status"
}

(($#)) || die "usage: lint.sh format|shell|tidy..."
need_packages git clang clang-format clang-tidy shellcheck
failed=()
for linter; do
    "lint_$linter" || failed+=("$linter")
done
((${#failed[@]} == 0)) || die "not clean: ${failed[*]}"
say "clean: $*"
