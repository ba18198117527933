#!/bin/bash
# Each kind of finding, from a synthetic file damaged in just that way.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"

# finds NAME STATUS FINDINGS ARGUMENT...: those findings and no others.
finds() {
    local said status
    said=$("$SMVIEW" check --json "${@:4}")
    status=$?
    same "$1" "$2 [$3]" "$status $(jq -r '[.files[].findings[]
        | [.severity, .kind, .function, .row, .path, .bit] | map(values) | join(" ")]
        | "[\(join("; "))]"' <<<"$said")"
}

# The worked example, whose bits `smview fields` lists.
example=$(jq -r '.[] | select(.name == "worked example").bytes' "$SOURCE_DIR/tests/formats/cangjie/vectors.json")
raw=(--raw --target x86_64-linux-gnu --stack-pointers=yes map)

# damage BIT WIDTH VALUE: writes the example, with that field changed, to "map".
damage() {
    local i at byte hex=$example
    for ((i = 0; i < $2; i++)); do
        at=$((($1 + i) >> 3 << 1))
        printf -v byte %02x $((16#${hex:at:2} & ~(1 << ($1 + i) % 8) | ($3 >> i & 1) << ($1 + i) % 8))
        hex=${hex:0:at}$byte${hex:at+2}
    done
    unhex "$hex" >map
}

unhex "$example" >map
finds "the example is sound" 0 "" "${raw[@]}"
damage 291 4 7
finds "an impossible width" 1 "error undecodable-map map slot_table/base_width 291" "${raw[@]}"
damage 155 3 4
finds "an index past its table" 1 "error index-past-table map 1 rows/1/slots 155" "${raw[@]}"
exits "the text names function, field and bit once" 1 \
    '^map: error: map: rows/1/slots at bit 155: index 4 is past [^:]* \[index-past-table\]$' \
    check "${raw[@]}"
damage 160 3 2
finds "derived entries run out" 1 "error derived-run-out map 1 rows/1/derived 160" "${raw[@]}"
damage 120 32 0x2a
finds "a repeated PC" 1 "error repeated-pc map 1 rows/1/pc_offset 120" "${raw[@]}"
damage 176 32 0x50
finds "unsorted PCs" 1 "error unsorted-pc map 2 rows/2/pc_offset 176" "${raw[@]}"
damage 299 8 -36
finds "a misaligned slot" 1 "error misaligned-slot map 0 slot_table/1/bitmap 307" "${raw[@]}"
damage 62 1 1
finds "padding before the rows" 0 "warning nonzero-padding map row_header/padding 62" "${raw[@]}"
damage 375 1 1
finds "padding at the end" 0 "warning nonzero-padding map tail 375" "${raw[@]}"
unhex 1c000004 >map
finds "a number in a longer form" 0 "warning unusual-encoding map header/frame_size/tag 0" "${raw[@]}"

# AArch64 has a register for mask bit 31, and Arm has none.
echo '{"arch": "aarch64", "functions": [{"name": "f", "size": 8, "frame_size": 0,
    "safepoints": [{"offset": 4, "roots": [{"register": "x31"}]}]}]}' | "$SMVIEW" build - -o wide >/dev/null
# table_at FILE NAME: the file offset of that table.
table_at() {
    query ".overview[0].tables[] | select(.name == \"$2\").file_offset" "$1"
}
tail -c +$(($(table_at wide maps) + 1)) wide >map
exits "a register that the target lacks" 1 'register_table/1 at bit .*\[unknown-register\]' \
    check --raw --target armv7 --stack-pointers=yes map
unhex 000c0204 >map
finds "a saved register that the target lacks" 1 "error unknown-register map prologue/mask 8" "${raw[@]}"

# two_calls FILE OFFSET: f is "push; call; call", with a row there.
two_calls() {
    jq -n --argjson offset "$2" '{arch: "x86_64", functions: [
        {name: "f", frame_size: 8, code: "55 e800000000 e800000000", safepoints: [{offset: $offset}]},
        {name: "g", frame_size: 0, size: 4}]}' | "$SMVIEW" build - -o "$1" >/dev/null
}
two_calls sound 11
finds "a row at the very end is sound" 0 "" sound
two_calls past 12
finds "a PC past the end" 1 "error pc-past-end f 0 rows/0/pc_offset 48" past
two_calls inside 8
finds "a row inside an instruction" 0 "warning inside-instruction f 0 rows/0/pc_offset 48" inside

# point FILE BYTE: makes g's map start at that byte of f's.
descriptors=$(table_at sound descriptors)
point() {
    local distance=$(($(table_at "$1" maps) + $2 - descriptors - 28))
    poke "$1" $((descriptors + 28)) "$(printf %02x $((distance & 255)) $((distance >> 8 & 255)) \
        $((distance >> 16 & 255)) $((distance >> 24 & 255)))"
}
cp sound shared
point shared 0
poke shared $((descriptors + 28 + 4)) 00000000
finds "a shared map is no overlap" 0 "" shared
# The bytes of this PC offset are those of a whole map without rows.
jq -n '{arch: "x86_64", functions: [{name: "f", frame_size: 8, size: 0, safepoints: [{offset: 262144}]},
    {name: "g", frame_size: 0, size: 4}]}' | "$SMVIEW" build - -o overlap >/dev/null
descriptors=$(table_at overlap descriptors)
point overlap 6
finds "overlapping maps" 1 "error overlapping-maps f 0 rows/0/pc_offset 48" overlap

cp sound nameless
poke nameless $(($(table_at sound descriptors) + 8)) ffffff7f
exits "a name outside its table" 1 '\[unreadable-name\]$' check nameless

flags="1, 1, 1, 1, 1, 0" object mixed.o x86_64-linux-gnu named
exits "mixed stack-pointer flags" 1 'error: .*stack-pointer columns.*\[inconsistent-tables\]' check mixed.o
object member.o x86_64-linux-gnu named
head -c 200 member.o >cut.o
llvm-ar rcS cut.a member.o cut.o
exits "a damaged member" 1 'error: .*cut\.o.*\[damaged-file\]' check cut.a
exits "dump lists it too" 2 '^  damaged: .*cut\.o' dump cut.a
same "and so does its JSON" '[true]' \
    "$("$SMVIEW" dump --json cut.a 2>/dev/null | jq -c '[.problems[] | test("cut\\.o")]')"

for sample in "$BUILD_DIR"/data/*.elf; do
    finds "${sample##*/} is sound" 0 "" "$sample"
done
exits "warnings alone succeed" 0 '^inside: 0 errors, 1 warning in 2 functions, 1 safepoint$' check sound inside
exits "an unreadable file does not stop the rest" 2 '^past: 1 error' check missing past
same "JSON has every file" "missing 2 past 1 sound 0" \
    "$("$SMVIEW" check --json missing past sound 2>/dev/null | jq -r '[.files[] | .file, .status] | join(" ")')"

finish
