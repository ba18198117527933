#!/usr/bin/env bash
# Prints the table of doc/dev/speed.md, after each single result on standard error.
# Run it from the build folder; arguments pick its sections.
set -euo pipefail
export LC_ALL=C.UTF-8
here=$(dirname "$(realpath "$0")")
smview=$PWD/smview
# One path, or several with spaces between them and with wildcards.
real_files=()
# shellcheck disable=SC2086
if [[ -e ${BENCH_FILE-} ]]; then
    real_files=("$(realpath "$BENCH_FILE")")
elif [[ ${BENCH_FILE-} ]]; then
    paths=$(realpath -e $BENCH_FILE)
    mapfile -t real_files <<<"$paths"
fi
rows_file=${real_files[0]-}
program=${BENCH_PROGRAM:-$(command -v terraform || true)}
program=${program:+$(realpath "$program")}
runs=21
# shellcheck source=inputs.sh
source "$here/inputs.sh"
# shellcheck source=keys.sh
source "$here/keys.sh"
# shellcheck source=verify.sh
source "$here/verify.sh"

needs() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null || { echo "make bench needs $tool" >&2 && exit 2; }
    done
}

cd tests/bench
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# calculate FORMAT EXPRESSIONS
calculate() {
    awk "BEGIN { printf \"$1\", $2 }"
}

# result CASE SHARE-OF-THE-LIMIT FORMAT EXPRESSIONS: one measurement for the next row.
result() {
    local measured
    measured=$(calculate "$3" "$4")${1:+ ($1)}
    echo "$measured" >&2
    echo "$(calculate %f "$2") $measured" >>"$scratch/results"
}

# row WORK TARGET: shows the worst of the results since the last row.
row() {
    local share measured
    read -r share measured < <(sort -rn "$scratch/results")
    rm "$scratch/results"
    echo "| $1 | $measured | $2 | $(calculate %s "($share <= 1 ? \"yes\" : \"**no**\")") |" |
        tee -a "$scratch/table" >&2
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

# Until the last paint of the work that the browser starts by itself.
last_paint() {
    press '' | ./terminal "$@" | awk '{ sum += $1 == "start" ? $2 : $4 } END { print sum }'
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
    result '' "5 * $one / $other" '%.0f ms against %.0f: %.1f× faster' \
        "$one / 1e3, $other / 1e3, $other / $one"
    row "LLVM object: \`dump\`" "5× faster than \`llvm-readobj --stackmap\`"
}

against_readelf() {
    race $runs "${@:2}" vs elapsed readelf -sW input-large.elf
    result "$1" "$one / $other" '%.0f ms against %.0f' "$one / 1e3, $other / 1e3"
}

bench_start() {
    against_readelf 'with symbols' first_paint "$smview" input-large.elf
    against_readelf stripped first_paint "$smview" input-stripped.elf
    row 'large file: first screen' "the time of \`readelf -sW\`"
    against_readelf 'with symbols' last_paint "$smview" input-large.elf
    against_readelf stripped last_paint "$smview" input-stripped.elf
    row 'large file: first screen, grouped by package' "the time of \`readelf -sW\`"
}

bench_lookup() {
    pick input-large.elf 77777
    against_readelf 'by address' elapsed "$smview" lookup input-large.elf "$address"
    against_readelf 'by raw name' elapsed "$smview" lookup input-large.elf "$raw"
    against_readelf 'by readable name' elapsed "$smview" lookup input-large.elf "$readable"
    row "large file: \`lookup\`" "the time of \`readelf -sW\`"
}

# play WORDS...: types standard input into three new browsers, and keeps the keys' times.
play() {
    cat >"$scratch/keys"
    for _ in 1 2 3; do
        ./terminal "$smview" "$@" <"$scratch/keys"
    done | awk -v first="${first_line:-1}" '$1 == "key" && $2 >= first' >"$scratch/times"
}

# played COLUMN PERCENTILE: of the times that terminal.c printed.
played() {
    cut -d ' ' -f "$1" "$scratch/times" | percentile "$2"
}

# time_keys CASE FILE SCRIPT...
time_keys() {
    # The first line only waits for the list to be grouped.
    { press '' && "${@:3}"; } | first_line=2 play "$2"
    result "$1" "$(played 3 99) / 16000" '99%% within %.1f ms, half within %.1f' \
        "$(played 3 99) / 1e3, $(played 3 50) / 1e3"
}

bench_keys() {
    time_keys 'every pane' input-large.elf keys_panes
    time_keys 'filters' input-large.elf keys_filter
    time_keys 'sorting and grouping' input-large.elf keys_order
    time_keys "moving during \`check\`" input-large.elf keys_check
    time_keys 'finding and searching' input-large.elf keys_ask
    pick input-large.elf 77777
    time_keys 'go to' input-large.elf keys_go_to "$address" "$raw" "$readable" CartPool.cj:12
    row 'large file: keys' '99% within 16 ms'
    time_keys 'every pane' input-long.elf keys_panes
    time_keys 'searching and sorting' input-long.elf keys_search
    time_keys 'selecting it' input-pair.elf keys_switch
    row 'function of 100,000 rows: keys' '99% within 16 ms'
}

bench_find_row() {
    local file=${rows_file:-input-small.elf} rows instructions allocators
    rows=$(valgrind -q --tool=callgrind --toggle-collect=smv_function_find_row \
        --compress-strings=no --callgrind-out-file="$scratch/calls" ./find-row "$file")
    instructions=$(sed -n 's/^totals: //p' "$scratch/calls")
    # Only what ran inside the lookups is in the profile.
    allocators=$(grep -cE '^fn=(malloc|calloc|realloc)$' "$scratch/calls" || true)
    result '' "$instructions / $rows / 1000 + $allocators" '%.0f instructions, %s' \
        "$instructions / $rows, ($allocators ? \"allocates\" : \"no allocation\")"
    row "\`${file##*/}\`: \`smv_function_find_row\`" '1,000, no allocation'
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

# per_function CASE BYTES FUNCTIONS
per_function() {
    result "$1" "$2 / $3 / 200" '%.0f bytes a function' "$2 / $3"
}

bench_memory() {
    local command bytes
    bytes=$(peak_heap ./terminal -- "$smview" input-large.elf </dev/null)
    per_function 'at the start' "$bytes" 100000
    bytes=$(keys_names | peak_heap ./terminal -- "$smview" input-large.elf)
    per_function 'filtered and sorted by name' "$bytes" 100000
    pick input-large.elf 77777
    bytes=$(keys_everything "$address" "$raw" "$readable" CartPool.cj:12 |
        peak_heap ./terminal -- "$smview" input-large.elf)
    per_function 'with every index' "$bytes" 100000
    row 'large file: memory of the browser' 200
    for command in "${commands[@]}"; do
        [[ $command == build ]] && continue
        command_line "$command" input-large.elf
        bytes=$(peak_heap -- "${words[@]}")
        # diff has two files open.
        per_function "\`$command\`" "$bytes" "$([[ $command == diff ]] && echo 200000 || echo 100000)"
    done
    row 'large file: memory of commands' 200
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
        result "\`$command\`" "$other / $one / 12" '%.1f× the time' "$other / $one"
        result "\`$command\`" "$more / $less / 12" '%.1f× the memory' "$more / $less"
    done
    row "10× the $1: time and memory" '12×'
}

bench_scale() {
    scale functions 3 small large
    scale rows 5 short long
}

# against_objdump LIMIT WORDS...
against_objdump() {
    race 3 elapsed "$smview" "${@:2}" "$program" vs elapsed llvm-objdump -d "$program"
    result '' "$one / $other / $1" '%.1f s against %.1f: %.2f×' \
        "$one / 1e6, $other / 1e6, $one / $other"
    row "\`${program##*/}\`: \`${*:2}\`" "$1× the time of \`llvm-objdump -d\`"
}

# megabytes CASE BYTES
megabytes() {
    result "$1" "$2 / 256e6" '%.0f MB' "$2 / 1e6"
}

bench_program_memory() {
    local command bytes
    for command in dump 'dump --disassemble --json' fields check stats diff lookup; do
        if [[ $command == lookup ]]; then
            # A name and a line between them build every index.
            words=("$smview" lookup "$program" main.main main.go:10)
        else
            command_line "$command" "$program"
        fi
        bytes=$(peak_heap -- "${words[@]}")
        megabytes "\`$command\`" "$bytes"
    done
    bytes=$({ keys_select_largest && keys_everything main.main main.go:10 && press o q; } |
        peak_heap ./terminal -- "$smview" "$program")
    megabytes 'the browser with every index' "$bytes"
    bytes=$(keys_compare | peak_heap ./terminal -- "$smview" diff "$program" "$program")
    megabytes 'the comparison' "$bytes"
    row "\`${program##*/}\`: memory beyond the file" '256 MB'
}

# repaints CASE SCRIPT WORDS...: the longest wait for a paint.
repaints() {
    "$2" | play "${@:3}"
    result "$1" "$(played 5 100) / 50000" '%.0f ms, in work of up to %.0f' \
        "$(played 5 100) / 1e3, $(played 4 100) / 1e3"
}

bench_repaints() {
    repaints selecting keys_select_largest "$program"
    repaints sorting keys_sort "$program"
    repaints "\`c\`" keys_findings "$program"
    repaints asking keys_ask "$program"
    repaints "\`diff\`" keys_compare diff "$program" "$program"
    row "\`${program##*/}\`: longest without a repaint" '50 ms'
}

bench_program() {
    if [[ -z $program ]]; then
        echo '| a large real program | not measured: give BENCH_PROGRAM=FILE | | |' \
            >>"$scratch/table"
        return
    fi
    against_objdump 0.5 dump --disassemble
    against_objdump 0.2 check
    bench_program_memory
    bench_repaints
}

(($#)) || set -- program llvm start lookup keys find_row memory scale verify
if [[ $* != verify ]]; then
    needs opt llc llvm-readobj llvm-objdump readelf strip valgrind
    make_inputs
fi
for section; do
    "bench_$section"
done
echo
echo '| Work | Measured, in the worst case | Target | Met |'
echo '|---|---|---|---|'
cat "$scratch/table"
[[ ! -e $scratch/rates ]] || cat "$scratch/rates"
