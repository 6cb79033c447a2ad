#!/usr/bin/env bash
# man-page.sh HEIST OUT writes the man page from the command's own --help.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=packaging/completion.bash
source "$here/completion.bash"
heist=$1 out=$2

help_as_roff() {
    "$heist" "$@" --help | awk -f "$here/help-to-roff.awk"
}

page() {
    cat <<ROFF
.TH HEIST 1 "" "$("$heist" --version)" "User Commands"
.nh
.ad l
.SH NAME
heist \- measure and chart parallel schedulers
.SH SYNOPSIS
.B heist
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
ROFF
    help_as_roff
    echo .SH COMMANDS
    local command
    for command in $(_heist_commands "$heist"); do
        echo ".SS heist $command"
        help_as_roff "$command"
    done
    cat <<'ROFF'
.SH EXIT STATUS
.TP
.B 0
All went well.
.TP
.B 1
A run failed, a comparison found a regression, or output could not be written.
.TP
.B 2
Bad usage or input.
.SH FILES
These are under the prefix that holds
.IR bin/heist .
.TP
.I share/heist
Sweep files, and an example of a plug\-in.
.TP
.I share/doc/heist
The manual.
.TP
.I include/heist
The headers of the runtime, and workload.h for plug\-ins.
.SH SEE ALSO
.BR gnuplot (1)
ROFF
}

page >"$out.part"
mv "$out.part" "$out"
