#!/usr/bin/env bash
# dump, fields and the command line: the vectors through --raw, bad input and damaged maps.
. "$SOURCE_DIR/tests/lib/tap.sh"
cp "$BUILD_DIR/data/shop-x86_64.elf" shop
vectors=$SOURCE_DIR/tests/formats/cangjie/vectors.json
linux=(--raw --target x86_64-linux-gnu --stack-pointers=yes)

# covers NAME HEX: the leaves follow one another, and hold the bytes' own bits.
covers() {
    # shellcheck disable=SC2016 # jq expands them
    holds "$1" --arg hex "$2" '
        def bits($width): [limit($width; recurse(./2 | floor)) % 2];
        def from_hex: explode | reverse | map(if . > 57 then . - 87 else . - 48 end | bits(4)) | add;
        (.fields | map(.width as $width | .value |
            if type == "string" then .[2:] | from_hex + [range($width) | 0] | .[:$width]
            else bits($width) end) | add) == ([$hex | scan("..") | from_hex] | add)
        and (.fields | [foreach .[] as $field (0; . + $field.width; . - $field.width)] == map(.bit))
    ' fields.json
}

while IFS=$'\t' read -r name triple columns bytes meaning; do
    raw=(--raw --target "$triple" "--stack-pointers=$columns")
    unhex "$bytes" >map.bin
    same "$name: reads through --raw" "$(jq -cS . <<<"$meaning")" \
        "$("$SMVIEW" dump --json "${raw[@]}" - <map.bin |
            jq -cS '.functions[] | {frame_size, saved, safepoints}')"
    "$SMVIEW" fields --json map.bin map "${raw[@]}" >fields.json
    covers "$name: its fields cover every bit" "$bytes"
done < <(jq -r '.[] | [.name,
    ({"x86_64 elf": "x86_64-unknown-linux-gnu", "x86_64 pe": "x86_64-pc-windows-gnu",
      "aarch64 elf": "aarch64-linux-ohos", "aarch64 macho": "arm64-apple-darwin",
      "arm elf": "armv7-linux-gnueabi"}[.arch + " " + .container]),
    (if .stack_pointer_columns then "yes" else "no" end), .bytes,
    ({frame_size, saved, safepoints} | tojson)] | @tsv' "$vectors")

unhex "$(jq -r '.[] | select(.container == "macho" and .arch == "aarch64").bytes' "$vectors")" >map.bin
exits "Apple's x30 is explained with the runtime's reading" 0 \
    'x30 is saved at x29\+1×8 = \[x29\+8\].* runtime would look at \[x29-8\]' \
    fields --json map.bin map --raw --target arm64-apple-darwin --stack-pointers=no
same "a field has its bits and its meaning" \
    '155 3 2 slots: bits 155–157 = 2 → slot entry 2: base -40, bits 0, 2 set → rbp-40-0×8, rbp-40-2×8 = [rbp-40] [rbp-56]' \
    "$("$SMVIEW" fields shop Cart.total --json |
        jq -r '.fields[] | select(.path == "rows/1/slots") | "\(.bit) \(.width) \(.value) \(.text)"')"
exits "dump prints a row" 0 \
    '\+0x51 +line 14 +roots rbx \[rbp-40\] \[rbp-56\]; derived r12 ← \[rbp-40\]; stack pointers' dump shop
exits "dump begins with the overview" 0 'GC flags +safepoints, barriers, stack-pointer columns' dump shop
same "into a pipe the browser is dump" "$("$SMVIEW" dump shop)" "$("$SMVIEW" shop)"
same "and with --at it is lookup" "$("$SMVIEW" lookup shop cart.cj:14)" "$("$SMVIEW" --at cart.cj:14 shop)"
same "LC_ALL=C has ASCII arrows" 1 "$(LC_ALL=C "$SMVIEW" dump -f Cart.total shop | grep -c 'r12 <- ')"
for name in _CN4shop4Cart5totalHv 'shop.Cart.total()' shop.Cart.total Cart.total 0x4a104 4a110; do
    same "-f takes $name" _CN4shop4Cart5totalHv "$("$SMVIEW" dump --json -f "$name" shop | jq -r '.functions[].name')"
done
exits "-f of no function is a no" 1 "no function is called 'absent'" dump -f absent shop
exits "fields lists namesakes" 2 'names 2 functions' fields "$BUILD_DIR/data/mail-aarch64.elf" 'ArrayList<T0>.add'
exits "fields without a map is a no" 1 'has no map' fields shop 'cj_entry$'

: >empty
echo 'just text' >text
exits "a missing file" 2 '^smview: absent: No such file' absent
exits "a directory" 2 '^smview: \.: Is a directory' dump .
exits "an empty file" 2 '^smview: empty: .*empty' dump empty
exits "a file that is no binary" 2 '^smview: text: not ' dump text
exits "a binary without maps" 1 'no stack maps' dump "$SMVIEW"
exits "no arguments" 2 'smview dump'
exits "an unknown option" 2 "unknown option '--frob'" dump --frob shop
exits "an option of another command" 2 'dump does not take --offsets' dump --offsets shop
exits "a missing value" 2 '--function needs a value' dump shop -f
exits "a mistyped command" 2 "'dmup' is not a command" dmup shop
exits "half of --raw" 2 '--stack-pointers is missing' dump --raw --target arm shop
exits "a foreign triple" 2 "x86_64, aarch64.* or .*, not 'vax-linux'" dump --raw --target vax-linux shop
exits "a foreign architecture" 2 "takes x86_64, aarch64.* or .*, not 'vax'" dump --arch vax shop
exits "--format is for bare maps" 2 '--raw is missing' dump --format cangjie shop
exits "and needs a name" 2 '--format needs a value: NAME' dump shop --format
exits "a command's help" 0 '--offsets' diff --help

# damaged NAME OFFSET HEX PATTERN: the worked example, with bytes overwritten.
example=$(jq -r '.[] | select(.name == "worked example").bytes' "$vectors")
damaged() {
    unhex "$example" >map.bin
    poke map.bin "$2" "$3"
    exits "$1" 2 "^smview: map.bin: map: $4" dump "${linux[@]}" map.bin
}
unhex "$example" >map.bin
for name in cangjie Cangjie; do
    exits "--format $name reads a bare map" 0 '\+0x51 +line 14 ' dump "${linux[@]}" --format $name map.bin
    exits "and one in hex" 0 '\+0x51 +line 14 ' explain map --format $name "$example"
done
for command in "dump ${linux[*]} map.bin" "explain map $example"; do
    read -ra words <<<"$command"
    exits "${words[0]}: a format that needs its binary" 2 \
        "Go's maps cannot be read without their binary; bare maps can be: cangjie$" "${words[@]}" --format go
    exits "${words[0]}: an unknown format" 2 "no format is called 'cobol'" "${words[@]}" --format=cobol
done
exits "only a map has a format" 2 'takes none of .*--format' explain varint 1 --format cangjie

damaged "an index past its table" 19 95 'rows/1/registers at bit 152: index 5 is past the register table'
damaged "a saved register that the target lacks" 2 fc0f 'prologue/mask at bit 16: bit 7 is set'
damaged "rows that are not whole bytes" 4 34 'row_header/stack_slots_width at bit 52: .* not whole bytes'
damaged "padding that misses the byte" 7 03 'row_header/padding_width at bit 56'
damaged "a base of 9 bits" 36 c9 'slot_table/base_width at bit 291: .* not 9'
damaged "derived entries that run out" 20 c2 'rows/1/derived at bit 160: the derived table runs out'
unhex "${example:0:40}" >map.bin
exits "a map that is cut short" 2 'rows/1 at bit 120: the data ends' dump "${linux[@]}" map.bin
same "keeps its fields up to there" rows/0/stack_slots \
    "$("$SMVIEW" fields --json "${linux[@]}" map.bin 2>/dev/null | jq -r '.fields[-1].path')"

cp shop broken
poke broken "$(($(LC_ALL=C grep -obUaP '\x51\0\0\0\x91\xc1' broken | cut -d: -f1) + 4))" 95
cp broken before
exits "a damaged map names its function" 2 'broken: shop.Cart.total\(\): rows/1/registers at bit 152' dump broken
same "and hides no other" '10 ["_CN4shop4Cart5totalHv",1]' "$("$SMVIEW" dump --json broken 2>/dev/null |
    jq -r '.functions | "\(length) \(.[] | select(.error) | [.name, (.safepoints | length)])"')"
also check "and the file is untouched" cmp broken before

"$SMVIEW" build - -o odd <<'END'
{"arch": "arm", "stack_pointer_columns": false,
 "functions": [{"name": "a\u001b[2J\u009b\u202e\"b", "file": "QQ.cj", "frame_size": 8}]}
END
poke odd "$(grep -obUa QQ odd | head -n 1 | cut -d: -f1)" ff
exits "text escapes controls" 0 '^a\\x1b\[2J\\u009b\\u202e"b ' dump odd
exits "and bytes that are not UTF-8" 0 'source \\xffQ.cj' dump odd
same "JSON keeps the name, and mends the path" $'a\e[2J\u009b\u202e"b \ufffdQ.cj' \
    "$("$SMVIEW" dump --json odd | jq -r '.functions[] | "\(.name) \(.file)"')"
also same "with nothing in it for a terminal to obey" 0 \
    "$("$SMVIEW" dump --json odd | LC_ALL=C grep -c $'\e\\|\xc2\x9b\\|\xe2\x80\xae')"
exits "messages escape them too" 2 'smview: x\\x1by: No such' dump $'x\ey'

exits "lookup shows the source line" 0 '14 \| +item.charge' lookup --source "$SOURCE_DIR/data" shop cart.cj:14
exits "a base inside a page is doubted" 1 'not at the start of a page' lookup --base 1001 shop 0x4b155

finish
