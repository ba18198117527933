#!/bin/bash
# Idioms of real compilers are not blamed, and do not hide a fault. The functions are synthetic.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/verify/fixtures.sh
. "$SOURCE_DIR/tests/verify/fixtures.sh"

# holds ARCH FINDING...: each is "FUNCTION SEVERITY KIND LOCATION", in the faulty twins.
holds() {
    twins "idioms-$1"
    exits "$1: the idioms pass" 0 ': 0 errors, 0 warnings in .*; 0 functions skipped, 0 safepoints not judged$' \
        verify "sound-idioms-$1"
    same "$1: and each has a faulty twin" "$(printf '%s\n' "${@:2}")" "$(
        "$SMVIEW" verify --json "faulty-idioms-$1" | jq -r "$spelled"'.files[0].findings[]
            | "\(.function | capture("twins[0-9](?<name>[a-z]+)").name) \(.severity) \(.kind) \(.location | spelled)"')"
}

holds x86_64 \
    'returned error missing-root rbx' \
    'null error missing-root rbx' \
    'three error missing-root rbx' \
    'loop error bogus-root [rbp-32]' \
    'field error bogus-root [rbp-32]' \
    'argument warning missing-root rbx' \
    'caller error missing-stack-pointer rbx' \
    'copy error missing-root rbx' \
    'grows error missing-stack-pointer rsi'
holds aarch64 \
    'zeros error bogus-root [x29-24]' \
    'atomic error missing-root x19' \
    'element error bogus-root x19'

finish
