#!/usr/bin/env bash
# stage.sh BUILD PREFIX installs under one prefix and moves the result to another.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

rm -rf "$2" "$2.first"
# With a component named, the record of the user's own install, install_manifest.txt, is kept.
DESTDIR='' cmake --install "$1" --component heist --prefix "$2.first"
mv "$2.first" "$2"
