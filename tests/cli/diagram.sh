# shellcheck shell=bash
# --svg: a figure is well-formed, and has every bit and every field.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/explain/fields.sh
. "$SOURCE_DIR/tests/cli/explain/fields.sh"

# drawn_bits FILE: the digits of a figure, line by line and from the left.
drawn_bits() {
    grep -oE '<text x="[0-9]+" y="[0-9]+">[01]<' "$1" | tr -c '0-9\n' ' ' | sort -n -k2,2 -k1,1 |
        awk '{ printf "%s", $3 }'
}

bits_of() {
    unhex "$1" | od -An -v -tu1 -w1 | awk '{ for (i = 1; i < 256; i *= 2) printf "%d", $1 / i % 2 }'
}

shop=$BUILD_DIR/data/shop-x86_64.elf
"$SMVIEW" fields --svg "$shop" Cart.total >total.svg
check 'the figure is XML' xmllint --noout total.svg
same 'it has every bit, in order' "$(bits_of "$worked_example")" "$(drawn_bits total.svg)"
same 'and every byte' "$worked_example" "$(sed -n 's/.*class="byte"[^>]*>\(..\)<.*/\1/p' total.svg | tr -d '\n')"
for text in 'shop.Cart.total()' 'frame size' '72 bytes' 'slot table' '0x1000 → r12' 'row 2'; do
    check "it says '$text'" grep -qF ">$text</text>" total.svg
done
same 'the locale does not change it' "$(<total.svg)" "$(LC_ALL=C "$SMVIEW" fields --svg "$shop" Cart.total)"

# built NAME ROWS: a file with one function.
built() {
    jq -n --arg name "$1" --argjson rows "$2" '{arch: "x86_64", stack_pointer_columns: false,
        functions: [{name: $name, size: 4000, frame_size: 16, saved: [],
        safepoints: [range($rows) | {offset: (. + 1), line: 1, roots: [], derived: [], stack_pointers: []}]}]}' |
        "$SMVIEW" build - -o built.elf
}
built $'<script>&"]]>\e[2J\xef\xbf\xbf类' 1
"$SMVIEW" fields --svg built.elf >name.svg
same 'a name stays text' '<script>&"]]>\x1b[2J\uffff类' "$(xmllint --xpath 'string(/*/*[1])' name.svg)"
built f 300
exits 'a huge map is refused' 2 'has 15[0-9]{2} bytes, and a figure is limited to 1024' fields --svg built.elf

"$SMVIEW" explain map --svg "${worked_example:0:70}" >damaged.svg 2>said
same 'a damaged map exits 2' 2 $?
same 'but is drawn' "$(bits_of "${worked_example:0:70}")" "$(drawn_bits damaged.svg)"
check 'with its fault' grep -qF "$(sed 's/.*: //' said)" damaged.svg

for value in 'varint 300' 'frame-word -1' 'layout e-p:32:32-X<&>-n8:16' 'layout ""'; do
    "$SMVIEW" explain --svg "${value% *}" "${value#* }" >value.svg
    check "$value is drawn" xmllint --noout value.svg
done

finish
