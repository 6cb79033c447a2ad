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

lint_tidy() {
    need_heist_packages
    configure "$HEIST_BUILD-tidy" -DCMAKE_C_COMPILER=clang || return
    project_files '*.c' '*.cpp' ':!workloads/peers/native' |
        xargs -0 -P "$(nproc)" -n 1 clang-tidy --quiet -p "$HEIST_BUILD-tidy" \
            --extra-arg="-I$HEIST_BUILD-tidy/include" 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

(($#)) || die "usage: lint.sh format|shell|tidy..."
need_packages git clang clang-format clang-tidy shellcheck
failed=()
for linter; do
    "lint_$linter" || failed+=("$linter")
done
((${#failed[@]} == 0)) || die "not clean: ${failed[*]}"
say "clean: $*"
