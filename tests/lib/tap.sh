# shellcheck shell=bash
# Sourced by script tests, which run in an empty folder of their own and end with `finish`.
# make check sets SMVIEW (the program), SOURCE_DIR and BUILD_DIR.
set -u
export LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
tests_run=0

# check NAME COMMAND...: passes if the command succeeds.
check() {
    local name=$1
    shift
    tests_run=$((tests_run + 1))
    if "$@" >"$scratch/.said" 2>&1; then
        echo "ok $tests_run - $name"
    else
        echo "not ok $tests_run - $name"
        sed 's/^/# /' "$scratch/.said"
    fi
}

# same NAME EXPECTED ACTUAL
same() {
    check "$1" diff <(printf '%s\n' "$2") <(printf '%s\n' "$3")
}

# exits NAME STATUS PATTERN ARGUMENT...: smview ends so, and prints a line that matches (grep -E).
exits() {
    check "$1" exits_saying "${@:2}"
}

exits_saying() {
    local said status
    said=$("$SMVIEW" "${@:3}" 2>&1)
    status=$?
    printf 'exit %s\n%s\n' "$status" "$said"
    [[ $status == "$1" ]] && grep -aEq -- "$2" <<<"$said"
}

# one_core COMMAND...: runs it on the first core that the test may use.
one_core() {
    taskset -c "$(awk -F '[^0-9]+' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)" "$@"
}

# unhex HEX: those bytes, on standard output.
unhex() {
    local i escaped=
    for ((i = 0; i < ${#1}; i += 2)); do escaped+="\\x${1:i:2}"; done
    printf '%b' "$escaped"
}

# poke FILE OFFSET HEX: overwrites bytes in place.
poke() {
    unhex "$3" | dd of="$1" bs=1 seek=$(($2)) conv=notrunc status=none
}

finish() {
    echo "1..$tests_run"
}
