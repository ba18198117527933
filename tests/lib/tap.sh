# shellcheck shell=bash
# Sourced by script tests, which run in an empty folder of their own and end with `finish`.
# make check sets SMVIEW (the program), SOURCE_DIR and BUILD_DIR.
# No check may pass with SMVIEW=/bin/true, unless it is marked `aside`: see `control` in .ci/run.
set -u
export LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
export XDG_STATE_HOME=$scratch/.state
tests_run=0 last_passed=false subject=
patience_ms=${TEST_PATIENCE_MS-20000}

# check NAME COMMAND...: passes if the command succeeds.
check() {
    local name=$subject$1
    shift
    tests_run=$((tests_run + 1))
    if "$@" >"$scratch/.said" 2>&1; then
        last_passed=true
        echo "ok $tests_run - $name"
    else
        last_passed=false
        echo "not ok $tests_run - $name"
        sed 's/^/# /' "$scratch/.said"
    fi
}

# same NAME EXPECTED ACTUAL: two commands that both printed nothing do not agree.
same() {
    check "$1" are_same "$2" "$3"
}

are_same() {
    [[ -n $1 ]] || { echo 'there is nothing to compare with' && return 1; }
    diff <(printf '%s\n' "$1") <(printf '%s\n' "$2")
}

# none NAME TEXT: the text is empty.
none() {
    same "$1" '<>' "<$2>"
}

# holds NAME FILTER FILE: jq says true. Its own -e passes an empty file.
holds() {
    same "$1" true "$(jq "${@:2}" 2>&1)"
}

# also CHECK NAME...: says more of what the check before it ran, so it fails if that one did.
also() {
    if $last_passed; then "$@"; else check "$2" are_same 'the check before it passed' no; fi
}

# aside CHECK NAME...: is about a fixture, a data file or the library, and not about the program.
aside() {
    local subject='aside: '
    "$@"
}

# patiently COMMAND...: ends one that would wait for ever, if the program never came.
patiently() {
    timeout "${patience_ms}e-3" "$@"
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

# no_difference NAME ARGUMENT...: diff succeeds, having compared some functions.
no_difference() {
    exits "$1" 0 '"same": [1-9]' diff --json "${@:2}"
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
