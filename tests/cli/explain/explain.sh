# shellcheck shell=bash
# smview explain: varints, frame words, and what all kinds share.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/explain/fields.sh
. "$SOURCE_DIR/tests/cli/explain/fields.sh"

exits 'without a kind, the kinds are listed' 2 'frame-word +N' explain
exits 'an unknown kind is named' 2 "'leb128' is not a kind" explain leb128 1
exits 'a kind needs its value' 2 'usage: smview explain layout STRING' explain layout
exits 'only a map has a target' 2 'takes none of' explain varint 1 --target arm
exits 'JSON and SVG exclude each other' 2 'not both' explain varint 1 --json --svg

# The encoder writes a frame size as the first varint of a map.
leaves='map([.bit, .width, .value])'
for n in 0 11 12 255 256 65535 65536 16777215 16777216 4294967295; do
    jq -n --argjson n "$n" '{arch: "x86_64", stack_pointer_columns: true,
        functions: [{name: "f", size: 4, frame_size: $n, saved: [], safepoints: []}]}' |
        "$SMVIEW" build - -o built.elf
    same "varint $n has the encoder's bits" \
        "$("$SMVIEW" fields --json built.elf f | jq -c ".fields | map(select(.path | test(\"frame_size\"))) | $leaves")" \
        "$(explained ".fields | $leaves" varint "$n")"
done
same 'a varint gives its bytes' '["8c 04",12]' "$(explained '[.bytes, .bits]' varint 72)"
for spelling in 0x48 0X48 +72 072 ' 72 ' 0b100_1000; do
    same "'$spelling' is 72" 72 "$(explained .value varint "$spelling")"
done
same 'standard input may have a BOM and CRLF' 72 "$(printf '\xef\xbb\xbf72\r\n' | explained .value varint -)"
exits 'a varint has 32 bits' 2 "'4294967296': out of range.* 4294967295" explain varint 4294967296
exits 'a number does not wrap' 2 'out of range' explain varint 18446744073709551617
exits 'a varint has no sign' 2 "'-1': out of range" explain varint -1
exits 'an empty number is refused' 2 'expected a decimal number' explain varint ''
same 'a stray character is pointed at' \
    "$(printf '%s\n' "smview: varint: character 3, 'x': not a decimal digit" '  12x4' '    ^')" \
    "$("$SMVIEW" explain varint 12x4 2>&1)"
exits 'an escape in the input is not obeyed' 2 '^  1\\x1b\[2J$' explain varint $'1\e[2J'

meaning='[.bci, .type, .raw_pointer]'
while read -r word expected; do
    same "frame word $word" "$expected" "$(explained "$meaning" frame-word "$word")"
done <<'END'
42 [42,"JIT compiled",false]
0x10ffff [65535,"interpreted",false]
0x50002a [42,"inlined",false]
0x40002a [42,"JIT compiled",false]
0x4050002a [42,"inlined",true]
0x4040002a [42,"JIT compiled",false]
0xc050002a [0,"JIT compiled",false]
0x3f5f002a [42,"inlined",false]
-1 [0,"JIT compiled",false]
-0x10 [0,"JIT compiled",false]
-2147483648 [0,"JIT compiled",false]
END
number=0
for type in interpreted 'JIT compiled' inlined native C++ kernel 'C1 compiled' 'native remote'; do
    same "type $type is $number" "[$((1 << 20 | number++ << 21 | 7)),\"$type\"]" \
        "$(explained '[.word, .type]' frame-word "type=${type/ /_},bci=7")"
done
same 'the leaves of a frame word' \
    '[["bci",0,16,42],["encoded",20,1,1],["type",21,3,2],["raw_pointer",30,1,1]]' \
    "$(explained '.fields | map(select(.path | test("unused|sign") | not) | [.path, .bit, .width, .value])' \
        frame-word 'raw, BCI = 42, type=Inlined')"
same 'they cover the word' 32 "$(explained "$covered" frame-word 1)"
same 'a negative index becomes 0' '"0x00500000"' "$(explained .hex frame-word type=inlined,bci=-3)"
exits 'options may follow a negative word' 0 '"word": -5' explain frame-word -5 --json
exits 'and precede it' 0 '"word": -5' explain frame-word --json -5
exits 'a word has 32 bits' 2 'out of range' explain frame-word 0x100000000
exits 'on both sides' 2 'out of range' explain frame-word -2147483649
exits 'an index has 16' 2 "character 18, '65536': out of range" explain frame-word type=inlined,bci=65536
exits 'an unknown type is named' 2 "character 6, 'fast': not a type" explain frame-word type=fast,bci=1
exits 'an unknown key is named' 2 "character 7, 'line=2'" explain frame-word bci=1,line=2
exits 'a key is given once' 2 'given twice' explain frame-word bci=1,bci=2
exits 'a type is needed' 2 'type=NAME is missing' explain frame-word bci=1

finish
