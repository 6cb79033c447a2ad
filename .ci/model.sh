#!/usr/bin/env bash
# model.sh [--long] checks the runtime's protocols with Relacy, and then that weakening an ordering
# breaks them. runtime/tests/model/README.md says how.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

case ${1:-} in
'') seeds=30000 weaken=(weaken "$seeds") ;;
--long) seeds=500000 weaken=(weaken-all 50000) ;;
*) die "usage: model.sh [--long]" ;;
esac

folder=$HEIST_BUILD-model
configure_model "$folder"
build "$folder"
"$folder/model" check "$seeds"
"$folder/model" "${weaken[@]}"
