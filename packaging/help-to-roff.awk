# Turns --help text into the body of a man page. It knows four kinds of line: the usage, an option
# as popt prints it, indented text, which keeps its layout, and prose.

function escape(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    gsub(/~/, "\\(ti", text)
    return "\\&" text
}

function enter(kind) {
    if (kind == state)
        return
    if (state == "verbatim")
        print ".EE"
    if (kind == "verbatim")
        print ".EX"
    if (kind == "prose")
        print ".PP"
    state = kind
}

/^ *$/ {
    enter("")
    next
}

sub(/^Usage: /, "") {
    enter("prose")
    print ".B " escape($0)
    next
}

match($0, /^  (-[^-], |    )--[^ ]+( [^ ]+)*/) {
    enter("option")
    name = substr($0, 1, RLENGTH)
    text = substr($0, RLENGTH + 1)
    sub(/^ +/, "", name)
    sub(/^ +/, "", text)
    print ".TP\n.B " escape(name) "\n" escape(text)
    next
}

state == "option" && sub(/^ +/, "") {
    print escape($0)
    next
}

{
    enter($0 ~ /^ / ? "verbatim" : "prose")
    print escape($0)
}

END {
    enter("")
}
