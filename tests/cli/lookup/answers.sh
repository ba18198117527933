# shellcheck shell=bash
# Sourced by the tests of lookup, after tap.sh.

# answers ARGUMENT...: "verdict label+offset" for each result and then the status, on one line.
answers() {
    "$SMVIEW" lookup --json "$@" >out 2>err
    local status=$?
    jq -j '.results[] | .verdict + (if .guess then "?" else "" end) +
        (if .function then " \(.demangled)+\(.offset)" else "" end) + ", "' out
    echo "exit $status"
}

# of FILTER: what jq makes of the last answers.
of() {
    jq -c "$1" out
}

says() {
    check "it says: $1" grep -Fq -- "$1" out err
}

is_quiet() {
    check 'no warning' test -s out -a ! -s err
}
