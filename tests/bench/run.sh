#!/usr/bin/env bash
# Prints the table of doc/dev/speed.md. Run it from the build folder; arguments pick its sections.
set -euo pipefail
export LC_ALL=C.UTF-8
here=$(dirname "$(realpath "$0")")
smview=$PWD/smview
rows_file=${BENCH_FILE:+$(realpath "$BENCH_FILE")}
program=${BENCH_PROGRAM:-$(command -v terraform || true)}
program=${program:+$(realpath "$program")}
runs=7
# shellcheck source=inputs.sh
source "$here/inputs.sh"
# shellcheck source=keys.sh
source "$here/keys.sh"

for tool in opt llc llvm-readobj llvm-objdump readelf strip valgrind; do
    command -v "$tool" >/dev/null || { echo "make bench needs $tool" >&2 && exit 2; }
done
cd tests/bench
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# calculate FORMAT EXPRESSIONS
calculate() {
    awk "BEGIN { printf \"$1\", $2 }"
}

# row WORK MEASURED TARGET CONDITION
row() {
    echo "| $1 | $2 | $3 | $(calculate %s "($4) ? \"yes\" : \"**no**\"") |"
}

# percentile N: of the numbers on standard input, by nearest rank.
percentile() {
    sort -n | awk -v n="$1" '{ value[NR] = $1 } END { print value[int((NR * n + 99) / 100)] }'
}

# These two print microseconds.
elapsed() {
    local started=${EPOCHREALTIME/./}
    "$@" >/dev/null || return
    echo $((${EPOCHREALTIME/./} - started))
}

first_paint() {
    ./terminal "$@" </dev/null | cut -d ' ' -f 2
}

# race RUNS ONE... vs OTHER...: takes turns, and leaves the median times in $one and $other.
race() {
    local count=$1 first=() i
    shift
    while [[ $1 != vs ]]; do first+=("$1") && shift; done
    shift
    for ((i = 0; i < count; i++)); do
        "${first[@]}" >&3
        "$@" >&4
    done 3>"$scratch/one" 4>"$scratch/other"
    one=$(percentile 50 <"$scratch/one")
    other=$(percentile 50 <"$scratch/other")
}

# peak_heap [./terminal] -- COMMAND...: in bytes, as glibc's libmemusage counts it.
peak_heap() {
    local host=()
    [[ $1 == -- ]] || { host=("$1") && shift; }
    { "${host[@]}" env LD_PRELOAD=libmemusage.so "${@:2}" 2>&1 >/dev/null || (($? == 1)); } |
        sed -n 's/.*heap peak: \([0-9]*\).*/\1/p' | grep .
}

# pick FILE NUMBER: sets $raw, $readable and $address for a row of that function.
pick() {
    local text start offset
    text=$("$smview" dump -f "#$2" "$1")
    read -r readable start < <(sed -n 's/^\([^ ].*\)(.*  at \(0x[0-9a-f]*\).*/\1 \2/p' <<<"$text")
    offset=$(sed -n 's/^  +\(0x[0-9a-f]*\).*/\1/p' <<<"$text" | tail -n 1)
    raw=$(sed -n 's/^  symbol //p' <<<"$text")+$offset
    readable+=+$offset
    address=$(printf '%#x' $((start + offset)))
}

bench_llvm() {
    race $runs elapsed "$smview" dump input-llvm.o vs elapsed llvm-readobj --stackmap input-llvm.o
    row "\`dump\` of the LLVM object" \
        "$(calculate '%.0f ms against %.0f: %.1f× faster' "$one / 1e3, $other / 1e3, $other / $one")" \
        "5× faster than \`llvm-readobj --stackmap\`" "$other >= 5 * $one"
}

against_readelf() {
    race $runs "${@:2}" vs elapsed readelf -sW input-large.elf
    row "$1" "$(calculate '%.0f ms against %.0f: %.2f×' "$one / 1e3, $other / 1e3, $one / $other")" \
        "1× the time of \`readelf -sW\`" "$one <= $other"
}

bench_start() {
    against_readelf 'first screen, with symbols' first_paint "$smview" input-large.elf
    against_readelf 'first screen, stripped' first_paint "$smview" input-stripped.elf
}

bench_lookup() {
    pick input-large.elf 77777
    against_readelf "\`lookup\` by address" elapsed "$smview" lookup input-large.elf "$address"
    against_readelf "\`lookup\` by raw name" elapsed "$smview" lookup input-large.elf "$raw"
    against_readelf "\`lookup\` by readable name" elapsed "$smview" lookup input-large.elf "$readable"
}

# time_keys WORK FILE SCRIPT...: each round is a new browser, with nothing cached.
time_keys() {
    local column ranks=()
    "${@:3}" >"$scratch/keys"
    for _ in 1 2 3; do
        ./terminal "$smview" "$2" <"$scratch/keys"
    done | grep '^key' >"$scratch/times"
    for column in 3:50 3:99 3:100 4:100; do
        ranks+=("$(cut -d ' ' -f "${column%:*}" "$scratch/times" | percentile "${column#*:}")")
    done
    row "$(wc -l <"$scratch/times") keys: $1" \
        "$(calculate 'median %.1f ms, 99%% %.1f, worst %.1f; longest work %.0f' \
            "$(printf '%s / 1e3, ' "${ranks[@]::3}") ${ranks[3]} / 1e3")" \
        '99% under 16 ms' "${ranks[1]} < 16000"
}

bench_keys() {
    time_keys 'every pane' input-large.elf keys_panes
    time_keys 'filters' input-large.elf keys_filter
    time_keys 'sorting and grouping' input-large.elf keys_order
    time_keys "moving during \`check\`" input-large.elf keys_check
    pick input-large.elf 77777
    time_keys 'go to' input-large.elf keys_go_to "$address" "$raw" "$readable" CartPool.cj:12
    time_keys 'every pane, 100,000 rows in one function' input-long.elf keys_panes
    time_keys 'selecting a function of 100,000 rows' input-pair.elf keys_switch
}

bench_find_row() {
    local file=${rows_file:-input-small.elf} rows instructions allocators
    rows=$(valgrind -q --tool=callgrind --toggle-collect=smv_function_find_row \
        --compress-strings=no --callgrind-out-file="$scratch/calls" ./find-row "$file")
    instructions=$(sed -n 's/^totals: //p' "$scratch/calls")
    # Only what ran inside the lookups is in the profile.
    allocators=$(grep -cE '^fn=(malloc|calloc|realloc)$' "$scratch/calls" || true)
    row "\`smv_function_find_row\`, $rows rows of \`${file##*/}\`" \
        "$(calculate '%.0f instructions, %s' \
            "$instructions / $rows, ($allocators ? \"allocates\" : \"no allocation\")")" \
        '1,000, no allocation' "$instructions <= 1000 * $rows && !$allocators"
}

commands=(dump 'dump --json' 'dump --disassemble' lookup fields check stats diff build)

# command_line COMMAND FILE: sets $words.
command_line() {
    local file=$2
    read -ra words <<<"$1"
    case $1 in
    lookup) pick "$file" 0 && words+=("$file" "$readable") ;;
    fields) words+=("$file" '#0') ;;
    diff) words+=("$file" "$file") ;;
    build) words+=("${file%.elf}.json" -o "$scratch/built") ;;
    *) words+=("$file") ;;
    esac
    words=("$smview" "${words[@]}")
}

# memory_row WORK BYTES FUNCTIONS
memory_row() {
    row "memory: $1" "$(($2 / $3)) bytes a function" 200 "$2 <= 200 * $3"
}

bench_memory() {
    local command bytes
    bytes=$(peak_heap ./terminal -- "$smview" input-large.elf </dev/null)
    memory_row 'browser at start' "$bytes" 100000
    bytes=$(keys_names | peak_heap ./terminal -- "$smview" input-large.elf)
    memory_row 'browser, filtered and sorted by name' "$bytes" 100000
    pick input-large.elf 77777
    bytes=$(keys_everything "$address" "$raw" "$readable" CartPool.cj:12 |
        peak_heap ./terminal -- "$smview" input-large.elf)
    memory_row "browser, after grouping, Code, go to and \`check\` too" "$bytes" 100000
    for command in "${commands[@]}"; do
        [[ $command == build ]] && continue
        command_line "$command" input-large.elf
        bytes=$(peak_heap -- "${words[@]}")
        # diff has two files open.
        memory_row "\`$command\`" "$bytes" "$([[ $command == diff ]] && echo 200000 || echo 100000)"
    done
}

# scale WHAT RUNS SMALLER LARGER
scale() {
    local command smaller less more
    for command in "${commands[@]}"; do
        command_line "$command" "input-$3.elf"
        smaller=("${words[@]}")
        command_line "$command" "input-$4.elf"
        race "$2" elapsed "${smaller[@]}" vs elapsed "${words[@]}"
        less=$(peak_heap -- "${smaller[@]}")
        more=$(peak_heap -- "${words[@]}")
        row "10× the $1: \`$command\`" \
            "$(calculate '%.1f× the time (%.0f ms), %.1f× the memory' \
                "$other / $one, $other / 1e3, $more / $less")" \
            '12×' "$other <= 12 * $one && $more <= 12 * $less"
    done
}

bench_scale() {
    scale functions 3 small large
    scale rows 5 short long
}

# against_objdump LIMIT WORDS...
against_objdump() {
    race 3 elapsed "$smview" "${@:2}" "$program" vs elapsed llvm-objdump -d "$program"
    row "${program##*/}: \`${*:2}\`" \
        "$(calculate '%.1f s against %.1f: %.2f×' "$one / 1e6, $other / 1e6, $one / $other")" \
        "$1× the time of \`llvm-objdump -d\`" "$one <= $1 * $other"
}

# megabytes_row WORK BYTES
megabytes_row() {
    row "${program##*/}: memory, $1" "$(($2 / 1000000)) MB" '256 MB' "$2 <= 256000000"
}

bench_program_memory() {
    local command bytes most=0 worst
    for command in dump 'dump --disassemble --json' fields check stats diff lookup; do
        if [[ $command == lookup ]]; then
            # A name and a line between them build every index.
            words=("$smview" lookup "$program" main.main main.go:10)
        else
            command_line "$command" "$program"
        fi
        bytes=$(peak_heap -- "${words[@]}")
        ((bytes <= most)) || { most=$bytes && worst=$command; }
    done
    megabytes_row "the most of any command (\`$worst\`)" "$most"
    bytes=$({ keys_select_largest && keys_everything main.main main.go:10 && press o q; } |
        peak_heap ./terminal -- "$smview" "$program")
    megabytes_row 'the browser with every index' "$bytes"
    bytes=$(keys_compare | peak_heap ./terminal -- "$smview" diff "$program" "$program")
    megabytes_row 'the comparison' "$bytes"
}

# repaints WORK SCRIPT WORDS...: the longest wait for a paint, in three new browsers.
repaints() {
    local gap work
    "$2" >"$scratch/keys"
    for _ in 1 2 3; do
        ./terminal "$smview" "${@:3}" <"$scratch/keys"
    done | grep '^key' >"$scratch/times"
    work=$(cut -d ' ' -f 4 "$scratch/times" | percentile 100)
    gap=$(cut -d ' ' -f 5 "$scratch/times" | percentile 100)
    row "${program##*/}: longest without a repaint, $1" \
        "$(calculate '%.0f ms, in work of up to %.0f' "$gap / 1e3, $work / 1e3")" \
        '50 ms' "$gap <= 50000"
}

bench_repaints() {
    repaints selecting keys_select_largest "$program"
    repaints sorting keys_sort "$program"
    repaints "\`c\`" keys_findings "$program"
    repaints "\`diff\`" keys_compare diff "$program" "$program"
}

bench_program() {
    if [[ -z $program ]]; then
        echo '| a large real program | not measured: give BENCH_PROGRAM=FILE | | |'
        return
    fi
    against_objdump 0.5 dump --disassemble
    against_objdump 0.2 check
    bench_program_memory
    bench_repaints
}

make_inputs
echo '| Work | Measured | Target | Met |'
echo '|---|---|---|---|'
(($#)) || set -- program llvm start lookup keys find_row memory scale
for section; do
    "bench_$section"
done
