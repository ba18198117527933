# shellcheck shell=bash
# smview explain map: hex in the forms that tools print, and the choice of a reading.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/explain/fields.sh
. "$SOURCE_DIR/tests/cli/explain/fields.sh"

unhex "$worked_example" >map.bin
bare=(--raw --target x86_64-linux-gnu --stack-pointers=yes)
expected=$("$SMVIEW" fields --json "${bare[@]}" map.bin | jq -c '[.fields, null]')
same 'the example covers its bytes' 376 "$(explained "$covered" map "$worked_example")"

# reads NAME: standard input is the worked example.
reads() {
    same "$1" "$expected" "$(explained '[.fields, .bytes_after_map]' map - 2>&1)"
}

# each FORMAT [PER_LINE]: the example's bytes through awk's printf.
each() {
    od -An -v -tu1 "-w${2-47}" map.bin |
        awk -v format="$1" '{ for (i = 1; i <= NF; i++) printf format, $i; print "" }'
}

reads 'run together' <<<"$worked_example"
reads 'with one 0x' <<<"0x$worked_example"
reads 'spaced, in capitals' < <(each '%02X ' 16)
reads 'with colons' < <(each '%02x:')
reads 'with colons, a byte a line' < <(each '%02x:' 1)
reads 'with 0x and commas' < <(each '0x%x, ' 12)
reads 'with no-break spaces' < <(each '%02x ' | sed 's/ /\xc2\xa0/g')
reads 'with a BOM and CRLF' < <(printf '\xef\xbb\xbf' && each '%02x ' 8 | sed 's/$/\r/')
reads 'as escapes' < <(each 'X%02x' 10 | sed 's/X/\\x/g; s/.*/"&"/')
reads 'as Python bytes' < <(each 'X%02x' | sed "s/X/\\\\x/g; s/.*/data = b'&'/")
reads 'as C with comments' < <(printf '/* a\nb: 12 */ char m[] = {\n' && each '0x%02x, ' 8 | sed 's|$|// face|' && echo '};')
reads 'as .byte in decimal' < <(echo '.Lmap0:' && each '\t.byte\t%d  # 0xff' 1)
reads 'as .byte in hex' < <(each '0x%02x, ' 4 | sed 's/, $/ ; be ad/; s/^/.byte /')
reads 'as .byte in octal' < <(each '.byte 0%o @ x' 1)
reads 'with .long' < <(printf '.long 0x3233048c\n.short 12851\n.byte -93\n%s\n' "${worked_example:14}")
reads 'from gdb' < <(echo '(gdb) x/47xb map' && each '\t0x%02x' 8 |
    awk '{ printf "0x%x <std::map<int, face>::at(int)+%d>:%s\n", 4096 + 8 * NR, 8 * NR, $0 }')
reads 'from gdb, with spaces for tabs' < <(each '    0x%02x' 8 | sed 's/^/0x7ffff7dd1000:/')
for options in '' -g1 '-g4 -u' -c5 -c2 -p -i; do
    # shellcheck disable=SC2086 # several options
    reads "from xxd $options" < <(xxd $options map.bin)
done
reads 'from xxd with its spaces squeezed' < <(xxd map.bin | tr -s ' ')
reads 'from od' < <(od -tx1 map.bin)
reads 'from od with text' < <(od -Ax -tx1z map.bin)
reads 'from hexdump -C' <<'END'
00000000  8c 04 33 32 33 32 a3 04  2a 00 00 00 49 00 00 51  |..3232..*...I..Q|
00000010  00 00 00 91 c1 00 7c 00  00 00 40 18 00 c3 0d 08  |......|...@.....|
00000020  00 00 82 80 c1 c1 0e 76  81 23 c4 3e 80 00 00     |.......v.#.>...|
0000002f
END
columns='00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F'
# below ADDRESS GAP: the example in lines of 16, with Latin-1 and U+FFFD in the text column.
below() {
    printf "$1%-47s$2%s\r\n" 0 '8C 04 33 32 33 32 A3 04 2A 00 00 00 49 00 00 51' '��3232£�*   I  Q' \
        16 '00 00 00 91 C1 00 7C 00 00 00 40 18 00 C3 0D 08' '   �Á |   @� Ã��' \
        32 '00 00 82 80 C1 C1 0E 76 81 23 C4 3E 80 00 00' '  ��ÁÁ�v�#Ä>�  '
}
# These headings are written by hand, after the tools' own.
for title in 'Path: C:\bad\map.bin' '路径: C:\map.bin' 'Label: face' 'PS C:\> Format-Hex map.bin'; do
    reads "from Format-Hex, under $title" < <(printf '\n    %s\n\n    %s\n\n' "$title" "$columns" && below '%08X   ' '  ')
done
reads 'from PowerShell 7' < <(printf '%s\n' '   Label: /map.bin' '' '  Offset Bytes    Ascii' "   $columns" \
    '  ------ ------------ -----' && below '%016X ' ' ')
reads 'from PowerShell 7, without the heading' < <(below '%016X ' ' ')
for ruler in "Offset(h) $columns  Decoded text" "Offset(d) $(echo {00..15})" "Hex View  $columns" \
    "- offset -  $(echo {0..9} {A..F})  0123456789ABCDEF" "Address $(echo +{0..9} +{A..F})"; do
    reads "under $ruler" < <(echo "$ruler" && below '%08X  ' '  ')
done
reads 'with addresses that end in h' < <(echo "$columns" && below '%04Xh: ' '  ')
reads 'with short addresses' < <(each '%02x ' 16 | awk '{ printf "%04x   %s\n", 16 * NR - 16, $0 }')
reads 'from Emacs' < <(echo '87654321  0011 2233 4455 6677 8899 aabb ccdd eeff  0123456789abcdef' && xxd map.bin)
same 'bytes that count up are data' 32 \
    "$(printf '%s\n' "$worked_example" "$columns" "$columns" | explained .bytes_after_map map -)"
same 'also after an address' 32 \
    "$(printf '%s\n' "$worked_example" "00000000 $columns" "00000010 $columns" | explained .bytes_after_map map -)"
objcopy -I binary -O elf64-little map.bin map.o
reads 'from readelf -x' < <(readelf -x .data map.o)
reads 'from objdump -s' < <(objdump -s map.o)
# shellcheck disable=SC2046 # the point is to split it
same 'as many operands' "$expected" "$(explained '[.fields, .bytes_after_map]' map $(each '%02x '))"
head -c 100 /dev/zero | cat map.bin - >longer.bin
same 'a * repeats its line' 100 "$(od -tx1 longer.bin | explained .bytes_after_map map -)"

exits 'a bad digit is pointed at' 2 "character 8, 'g': not a hex digit" explain map '8c 04 3g'
exits 'with its line' 2 "line 2, character 4, 'z'" explain map $'8c 04\r\n33 zz'
exits 'half a byte is refused' 2 "'043': an odd number" explain map '8c 043'
exits 'a byte has 8 bits' 2 "'256': out of range" explain map '.byte 1, 256'
exits 'words are not taken for bytes' 2 'use x/xb' explain map '0x1000 <m>: 0x3233048c 0x04a33233'
exits 'nor in a list' 2 'order is unclear' explain map '0x3233048c, 0x04a33233'
exits 'nor from xxd -e' 2 'reversed' explain map "$(xxd -e map.bin)"
exits 'characters among escapes are refused' 2 'write every byte as' explain map '\x8c\x043232'
exits 'no bytes are no map' 2 'no bytes' explain map '# nothing'
exits 'UTF-16 is named' 2 'UTF-16' explain map - < <(printf '\xff\xfe8\0c\0')

reading='[.stack_pointer_columns, .reading]'
same 'six columns are found' '[true,"the only reading that fits the bytes exactly"]' \
    "$(explained "$reading" map "$worked_example")"
vectors=0
while read -r target hex; do
    vectors=$((vectors + 1))
    same "four columns are found in vector $vectors" false "$(explained .stack_pointer_columns map --target "$target" "$hex")"
done < <(jq -r '.[] | select(.stack_pointer_columns | not) |
    "\(.arch)-\({macho: "apple", pe: "windows"}[.container] // "linux") \(.bytes)"' \
    "$SOURCE_DIR/tests/formats/cangjie/vectors.json")
aside check 'there are such vectors' test "$vectors" -gt 0
exits 'without rows it does not matter' 0 'reads the same either way' explain map 000004
exits 'two sound readings are ambiguous' 2 'ambiguous.*--stack-pointers' explain map 0021212202000100000000808000000000
exits 'a given reading is kept' 2 'columns: no' explain map --stack-pointers=no "$worked_example"
same 'a damaged map shows its fields and its fault' '[true,true]' \
    "$(explained '[(.fields | length > 20), has("error")]' map "${worked_example:0:70}" 2>/dev/null)"

exits 'a target names the registers' 0 'x29' explain map --target aarch64 "$worked_example"
exits 'a layout sets the slot size' 0 'rbp-40\] \[rbp-48\]' explain map --data-layout e-p:32:32 "$worked_example"
exits 'for --raw too, in any order' 0 'rbp-40\] \[rbp-48\]' dump --data-layout e-p:32:32 "${bare[@]}" map.bin
exits 'but not for a binary' 2 'needs all of --raw' dump --data-layout e map.bin
exits 'a slot is whole bytes' 2 'pointers have 20 bits' explain map --data-layout p:20:8 000004
exits 'a malformed layout is named' 2 "data-layout: malformed component 'p:x'" explain map --data-layout p:x 000004

finish
