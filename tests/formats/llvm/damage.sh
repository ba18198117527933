#!/bin/bash
# LLVM's tables with one field changed: each fault is named with its place.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

compile x86_64-linux-gnu
ld.lld -z notext -shared gc.o patch.o runtime.o -o two.so
table=$(table_at two.so)
second=$((table + $(query '.overview[0].tables[0].size' gc.o)))
# After the header, three functions and one constant.
record=$((table + 96))

at() {
    printf 'file offset 0x%x' $(($1))
}

# changed OFFSET HEX PATTERN: writes `damaged`, which `dump` must complain of.
changed() {
    cp two.so damaged
    poke damaged "$1" "$2"
    exits "$3" 2 "$3" dump damaged
}

sound() {
    query '[.functions[] | select(.error == null).name] | join(" ")' damaged 2>/dev/null
}

adds_up() {
    # shellcheck disable=SC2016
    holds "$1" --argjson size "$(query '.overview[0].tables[0].size' two.so)" \
        '.table_bytes == $size and ([.parts[].bits] | add) == $size * 8' <("$SMVIEW" stats --json damaged)
}

changed "$table" 02 "$(at "$table"): LLVM stack map version 2 is not supported"
changed "$table + 4" ffffffff "$(at "$table"): .* 4294967295 functions .* but the section has"
changed "$table + 8" 00000010 "$(at "$table"): .* 268435456 constants"
changed "$second" 04 "$(at "$second"): LLVM stack map version 4"
same "the table before it is still read" 'interior deopt empty' "$(sound)"
exits "and check reports it" 1 'version 4 .*damaged-file' check damaged

changed "$table + 12" 09 "$(at "$table + 12"): .* counts 9 records, but its functions have 4"
changed "$table + 80" ffffffffffffff7f "record_count at $(at "$table + 80"): it claims 9223372036854775807"
same "the other functions are still read" 'interior deopt kinds patched dynamic' "$(sound)"
changed "$table + 24" 0000000001 "stack_size at $(at "$table + 24"): .* past the limit"
changed "$record + 14" ffff "record 0 at $(at "$record"), with 65535 locations .* overruns"
exits "later functions say why they are lost" 2 'deopt.*an earlier one at .* overruns' dump damaged
exits "fields shows what comes before" 2 'function/record_count' fields damaged interior
adds_up "stats still adds up"

location=$((record + 16 + 3 * 12))
changed "$location" 09 "records/0/locations/3/kind at $(at "$location"): 9 is no kind"
exits "fields shows the bad kind" 2 '9 → unknown' fields damaged interior
changed "$location + 4" 00ff "locations/3/register at $(at "$location + 4"): DWARF register 65280"
exits "check names its kind" 1 'unknown-register' check damaged
changed "$location" 050008000000000001000000 "locations/3/offset at $(at "$location + 8"): index 1 is past"
exits "check names that kind too" 1 'index-past-table' check damaged
adds_up "stats adds up around a faulty map"

cp two.so damaged
poke damaged "$record + 12" 01
exits "a reserved bit" 0 'records/0/flags .*nonzero-padding' check damaged

cp two.so damaged
poke damaged "$((0x$(llvm-readelf -S two.so | sed -n 's/.*\.debug_line  *PROGBITS  *[^ ]* \([^ ]*\) .*/\1/p')))" f0ffffff
same "damaged DWARF costs only the lines" '[null,null,null,null]' \
    "$(query '[.functions[:3][].safepoints[].line]' damaged)"

finish
