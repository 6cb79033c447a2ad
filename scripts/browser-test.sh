#!/usr/bin/env bash
# Opens report.html in headless Chromium, wide and narrow, and checks what a reader would meet:
# the charts load, nothing overflows, the tables sort, and odd names stay text.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build_command
have chromium || need_packages chromium

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# results WORKLOADS MOST_THREADS prints made-up runs. The first workload has an odd name.
results() {
    awk -v workloads="$1" -v most="$2" 'BEGIN {
        print "workload,scheduler,threads,round,seconds"
        for (w = 0; w < workloads; w++)
            for (threads = 1; threads <= most; threads *= 2)
                for (round = 1; round <= 8; round++)
                    print (w ? "w" w : "</td><img src=x onerror=top.ran=1>`id`_100%中文") \
                        ",stealing," threads "," round "," (2 + rand() / 50) / threads
    }'
}

results 1 256 >one.csv
results 30 2 >thirty.csv
"$HEIST_BUILD/heist" report one.csv --out one >/dev/null
"$HEIST_BUILD/heist" report thirty.csv --out thirty >/dev/null
cp "$HEIST_ROOT/harness/tests/browser.html" .

# Chromium's sandbox does not start for root, as in a CI container. No name resolves, so the page
# has to be self-contained.
options=(--headless --disable-gpu --user-data-dir=profile --allow-file-access-from-files
    --disable-background-networking '--host-resolver-rules=MAP * ~NOTFOUND')
[[ $(id -u) != 0 ]] || options+=(--no-sandbox)
timeout 120 chromium "${options[@]}" --dump-dom "file://$work/browser.html" >dom 2>log ||
    die "Chromium failed: $(cat log)"

verdict=$(sed -n 's|.*<output>\(.*\)</output>.*|\1|p' dom)
[[ $verdict == passed ]] || die "the page is at fault: ${verdict:-the checks did not run}"
say "The page works in Chromium."
