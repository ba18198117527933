# shellcheck shell=bash
# Sourced by the tests of smview explain, after tap.sh.

# explained FILTER KIND ARGUMENT...: that part of the JSON, on one line.
explained() {
    "$SMVIEW" explain --json "${@:2}" | jq -c "$1"
}

# A filter: the number of bits, if the leaves cover each once and in order.
# shellcheck disable=SC2016,SC2034 # jq expands it, for the scripts that source this
covered='reduce .fields[] as $f (0; if . == $f.bit and $f.width > 0 then . + $f.width else "gap" end)'

worked_example=8c0433323332a3042a0000004900005100000091c1007c000000401800c30d0800008280c1c10e768123c43e800000
export worked_example
