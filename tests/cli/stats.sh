# shellcheck shell=bash
# smview stats: its figures on a map worked out by hand, and its sums on whatever a table holds.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

# figures FILE FILTER
figures() {
    "$SMVIEW" stats --json "$1" 2>/dev/null | jq -c "def bits(n): .parts[] | select(.name == n).bits; $2"
}

# table FILE NAME KEY
table() {
    "$SMVIEW" dump --json "$1" 2>/dev/null | jq ".overview[0].tables[] | select(.name == \"$2\").$3"
}

adds_up() {
    [[ $(figures "$1" '([.parts[].bits] | add) / 8') == "$(table "$1" maps size)" &&
        $(figures "$1" 'all(.parts[]; .columns == [] or .bits == ([.columns[].bits] | add))') == true ]]
}

for sample in "$BUILD_DIR"/data/*.elf; do
    check "the parts of ${sample##*/} add up" adds_up "$sample"
done

# Two maps of the same size. In each, three rows refer to one register entry of 4 bits.
jq -n '{arch: "x86_64", functions: [("_CN1a1fHv", "_CN1b1gHv") | {name: ., size: 100, frame_size: 8,
    safepoints: [(1, 2, 3) | {offset: ., roots: [{register: "rbx"}]}]}]}' |
    "$SMVIEW" build - -o pair >/dev/null
size=$(($(table pair maps size) / 2))
maps=$(table pair maps file_offset)
second=$(($(table pair descriptors file_offset) + 28))

same 'a column' 192 "$(figures pair '.parts[].columns[] | select(.name == "pc_offset").bits')"
same 'sharing' '[{"name":"register_table","entries":2,"references":6,"shared":2,"unused":0,"saved_bits":16}]' \
    "$(figures pair .sharing)"
same 'code' "[200,$((2 * size))]" "$(figures pair '[.code.bytes, .code.map_bytes]')"
same 'packages' "[[\"a\",$size,3],[\"b\",$size,3]]" \
    "$(figures pair '.packages | map([.name, .bytes, .safepoints])')"
same 'the largest function comes first' true \
    "$(figures "$BUILD_DIR/data/shop-x86_64.elf" '.largest_functions | map(-.bytes) | . == sort and .[0] < .[-1]')"

# repointed BYTE: `odd` is `pair`, its second descriptor pointing at that byte of the table.
repointed() {
    local distance=$((maps + $1 - second))
    cp pair odd
    poke odd $second "$(printf '%02x%02x0000' $((distance & 255)) $((distance >> 8)))"
}

repointed 0
same 'a shared map counts once, and the other has no descriptor' "[1,1,1,$size]" \
    "$(figures odd '[.functions.sharing, .maps.in_use, .maps.unreferenced, bits("unreferenced_maps") / 8]')"
check 'and the parts add up' adds_up odd
poke odd $((maps + size)) "$(printf 'ff%.0s' $(seq $size))"
same 'bytes that are no map' "$size" "$(figures odd 'bits("not_maps") / 8')"
exits 'are no error' 0 '^not maps ' stats odd

repointed 5
exits 'an overlap is named' 2 'a\.f.*overlaps the next, 5 bytes on' stats odd
check 'and the parts add up' adds_up odd
repointed 30000
exits 'a map outside the table is named' 2 'b\.g.*outside the table' stats odd
check 'and the parts add up' adds_up odd

cp pair odd
poke odd "$maps" ffffffffffffffff
same 'a damaged map takes the bytes up to the next' "[1,1,$size]" \
    "$(figures odd '[.functions.faulty, .maps.in_use, bits("faulty_maps") / 8]')"

adds_up_after_any_byte_is_damaged() {
    local byte
    for ((byte = 0; byte < size; byte++)); do
        cp pair odd && poke odd $((maps + byte)) 7b
        "$SMVIEW" stats --json odd 2>/dev/null
    done | jq -se --argjson size $size 'length == $size and all(([.parts[].bits] | add) == $size * 16)'
}
check 'the parts add up after any byte is damaged' adds_up_after_any_byte_is_damaged

tail -c +$((maps + 1)) pair | head -c $size >bare
exits 'a bare map is its own table' 0 "^total +$((size * 8)) = $size bytes" \
    stats --raw --target x86_64-linux --stack-pointers=yes bare
exits 'bars' 0 '^  pc offset +192 .*% █' stats pair
check 'are ASCII outside UTF-8' grep -E '^  pc offset +192 .*% #+[.:]?$' <(LC_ALL=C "$SMVIEW" stats pair)

finish
