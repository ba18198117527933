# shellcheck shell=bash
# What the tests of `verify` share. Sourced after tap.sh.

# assemble SOURCE OUTPUT: a synthetic Cangjie program.
assemble() {
    "$SOURCE_DIR/data/assemble" "$1" | "$SMVIEW" build - -o "$2"
}

# twins [idioms-]ARCH: writes sound- and faulty- with that ending.
twins() {
    cat "$SOURCE_DIR"/tests/verify/{"start-${1#idioms-}","twins-$1"}.s >sound.s
    awk '/^\/\/! / { held = substr($0, 5); next } NR > 1 { print held } { held = $0 } END { print held }' \
        sound.s >faulty.s
    assemble sound.s "sound-$1"
    assemble faulty.s "faulty-$1"
}

# For jq: a location as the text spells it.
# shellcheck disable=SC2034
spelled='def spelled: if . == null then "frame" else .register // "[\(.base)\(if .offset < 0 then "" else "+" end)\(.offset)]" end;'

# findings ARGUMENT...: "KIND OFFSET LOCATION" for each, and then the exit status.
findings() {
    "$SMVIEW" verify --json "$@" |
        jq -r "$spelled"'.files[] | (.findings[] | "\(.kind) \(.offset) \(.location | spelled)"), "status \(.status)"'
}

# edited FILE FUNCTION FILTER: the findings once jq has changed that function's map.
edited() {
    "$SMVIEW" dump --json -f "$2" "$1" | jq ".functions[0] |= ($3)" | findings --maps - -f "$2" "$1"
}
