# shellcheck shell=bash
# Bash completion for heist. It asks the command for its names, so it cannot fall behind.

# _heist_commands HEIST
_heist_commands() {
    "$1" --help | awk '/^Examples/ { exit } /^  [a-z]/ { print $1 }'
}

# _heist_options HEIST COMMAND prints each option's name, and the name of its value if it has one.
_heist_options() {
    "$1" "$2" --help 2>/dev/null | sed -nE 's/^  (-[^-], |    )(--[^ =]+)=?([^ ]*( [^ ]+)*).*/\2 \3/p'
}

# _heist_names HEIST HEADING prints the names in that part of `heist list`.
_heist_names() {
    "$1" list | awk -v heading="^($2)" \
        '/^[^ ]/ { wanted = $0 ~ heading } wanted && /^  [a-z]/ { print $1 }'
}

# _heist_offer WORD COMPGEN_OPTION...
_heist_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "${@:2}" -- "$1")
}

# _heist_offer_files WORD -f|-d
_heist_offer_files() {
    compopt -o filenames 2>/dev/null
    _heist_offer "$@"
}

# _heist_offer_value HEIST WORD OPTION VALUE_NAME
_heist_offer_value() {
    local word=$2
    case "$3 $4" in
    --scheduler*)
        _heist_offer "${word##*,}" -P "${word%"${word##*,}"}" \
            -W "$(_heist_names "$1" 'Schedulers|Peers')"
        ;;
    *'|'*) _heist_offer "$word" -W "$(tr '|' ' ' <<<"$4")" ;;
    *' DIR') _heist_offer_files "$word" -d ;;
    *' FILE'*) _heist_offer_files "$word" -f ;;
    esac
}

_heist() {
    local heist=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]}
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _heist_offer "$word" -W "$(_heist_commands "$heist") --help --version"
        return
    fi

    # Bash splits --format=csv into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    local option value names=()
    while read -r option value; do
        if [[ $option == "$previous" && $value ]]; then
            _heist_offer_value "$heist" "$word" "$option" "$value"
            return
        fi
        names+=("$option")
    done < <(_heist_options "$heist" "$command")

    if [[ $word == -* ]]; then
        _heist_offer "$word" -W "${names[*]}"
        return
    fi
    if "$heist" "$command" --help 2>/dev/null | grep -q '^Usage:.*WORKLOAD'; then
        _heist_offer "$word" -W "$(_heist_names "$heist" Workloads)"
    fi
    _heist_offer_files "$word" -f
}

complete -F _heist heist
