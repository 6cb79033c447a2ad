#!/usr/bin/env bash
# Installs what is missing, builds, and runs all tests. Arguments go to ctest: `-R runtime`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need_heist_packages
configure "$HEIST_BUILD" -DHEIST_TESTS=ON
build "$HEIST_BUILD"
run_tests "$HEIST_BUILD" "$@"
