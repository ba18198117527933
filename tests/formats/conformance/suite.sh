#!/bin/bash
# Every registered format against the promises of all formats. Each has a tests/formats/NAME/inputs.sh,
# which leaves sound files in the folder `inputs`, or exits with 77 if its compiler is not installed.
# For a format that has no indexes, it also makes the file `no-links`.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
conform=$BUILD_DIR/tests/formats/conformance/conform

# conforms FORMAT
conforms() {
    "$conform" "$1"/inputs/* >"$1/seen"
}

# was_exercised FORMAT: the files of that format have some of all that is counted.
was_exercised() {
    cat "$1/seen"
    local counted
    for counted in maps fields links lookups damaged-by-cuts; do
        [[ $counted == links && -e $1/no-links ]] && continue
        grep -qE "^$1( .*)? [1-9][0-9]* $counted " "$1/seen" ||
            { echo "no $counted" && return 1; }
    done
}

formats=$("$conform" --formats)
check 'the registry is listed' grep -x cangjie <<<"$formats"
for format in $formats; do
    mkdir -p "$format/inputs"
    (cd "$format" && bash -eu "$SOURCE_DIR/tests/formats/$format/inputs.sh") >"$format/log" 2>&1
    status=$?
    if ((status == 77)); then
        check "$format # SKIP its compiler is not installed" true
        continue
    fi
    sed 's/^/# /' "$format/log"
    same "$format has inputs" 0 $status
    check "$format conforms" conforms "$format"
    check "$format had maps, fields, links, rows and damage to check" was_exercised "$format"
done

# caught FAULT PATTERN
caught() {
    "$conform" --plant "$1" cangjie/inputs/* 2>said
    (($? == 1)) && grep -E "$2" said
}
for fault in cover link value words count lookup allocation; do
    check "a planted fault is caught: $fault" caught $fault "#[0-9]+: $fault: "
done
check 'and one that only a cut shows' caught cut 'cut at .* fails without a message'
finish
