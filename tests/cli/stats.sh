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

for sample in "$BUILD_DIR"/data/{mail,meter,shop}-*.elf; do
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

# Each map has 40 bits up to the last column's width, 8 for padding, rows of 32 + 8, and 36 of tables.
# Narrower: 44 + 4 + 3 * (2 + 8 + 6) + 36. Packed: 40 + 3 * 40 + 36. Both: 44 + 3 * 10 + 36, once.
same 'other encodings' \
    '{"unchanged":52,"narrow_pcs":34,"delta_pcs":34,"packed_rows":50,"shared_maps":26,"all_searchable":14,"all":14}' \
    "$(figures pair '.encodings | map({(.name): .bytes}) | add')"
exits 'are in the text too' 0 "^identical maps shared +$size +$size +50.0% █" stats pair
exits 'with their cost' 0 '^  cost: no binary search' stats pair
fits() {
    local lines
    lines=$(LC_ALL=C "$SMVIEW" stats pair) && [[ $lines ]] && ! grep '.\{79\}' <<<"$lines"
}
check 'lines fit in 78 columns' fits

if command -v llc >/dev/null; then
    printf 'define void @%s(i64 %%x) {
        call void (i64, i32, ...) @llvm.experimental.stackmap(i64 %d, i32 0, i64 %%x)
        ret void }\n' a 1 b 1 c 2 >twins.ll
    echo 'declare void @llvm.experimental.stackmap(i64, i32, ...)' >>twins.ll
    llc -mtriple=x86_64-linux-gnu -filetype=obj twins.ll
    same 'of maps in pieces, the records of a twin are shared' '[["llvm","shared_maps",40]]' \
        "$(figures twins.o '.encodings | map([.format, .name, .saved_bytes])')"
fi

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
