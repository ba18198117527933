#!/bin/bash
# A real Go program with one field overwritten at a time: each message names the place.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"

go_build app linux amd64
"$SMVIEW" dump --json -f main.tare app >app.json
"$SMVIEW" fields --json app main.tare >fields.json

hex() {
    printf '0x%x' "$(($1))"
}
table() {
    jq --arg name "$1" '.overview[0].tables[] | select(.name == $name) | .file_offset' app.json
}
place() {
    jq -r --arg name "$1" '.overview[0].facts[] | select(.name == $name) | .value' app.json |
        sed 's/at file offset \([^,]*\).*/\1/'
}
field() {
    jq --arg path "$1" ".fields[] | select(.path == \$path) | .$2" fields.json
}
word() {
    od -An -tu4 -j "$(($1))" -N4 app | xargs
}

header=$(table header)
records=$(table records)
index=$(od -An -v -w8 -tu4 -j "$records" -N $((8 * $(word "header + 8"))) app |
    awk -v entry="$(field function/entry value)" '$1 == entry { print 8 * (NR - 1) }')
record=$((records + $(word "records + $index + 4")))
map_index=$(($(table 'pc tables') + $(field function/pcdata/1 value)))
locals=$(($(place funcdata) + $(field function/funcdata/1 value)))
objects=$(($(place funcdata) + $(field function/funcdata/2 value)))

# refused NAME OFFSET HEX PATTERN
refused() {
    cp app bad
    poke bad "$2" "$3"
    exits "$1" 2 "$4" dump -f main.tare bad
}

# blamed NAME OFFSET HEX PATH CAUSE [OFFSET BLAMED]
blamed() {
    refused "$1" "$2" "$3" "$4 at bit [0-9]+: $5.* \\(file offset $(hex "${6:-$2}")\\)"
}

refused 'Go 1.16 is refused by name' "$header" fa 'table of Go 1.16 or 1.17 .*only Go 1.18 to'
refused 'and Go 1.2' "$header" fb 'table of Go 1.2 to 1.15 '
refused 'an unknown table is not guessed' "$header" f2 \
    "$(hex "$header"): .*unknown Go version \\(magic 0xfffffff2\\)"
info=$(LC_ALL=C grep -abo $'\xff Go buildinf:' app | cut -d: -f1 | tail -n 1)
refused 'nor is a newer release' "$info + 37" 3939 'built by Go 1\.99'
refused 'the unit of PCs' "header + 6" 02 "$(hex "header + 6"): .*units of 2 bytes"
refused 'the count of functions' "header + 8" ffffff7f \
    "$(hex "header + 8"): 2147483647 Go functions overrun"
refused 'the offset of a table' "header + 56" ffffff7f "$(hex "header + 56"): .*would run from"
refused 'the order of functions' "records + $index" 00000000 \
    "$(hex "records + $index"): .*out of order"
refused 'lost moduledata' "$(place moduledata)" 0000000000000000 'no moduledata'
refused 'moduledata of another shape' "$(place moduledata) + 176" 01 'not laid out as in Go'

cp app bad
poke bad "records + $index + 4" ffffff7f
exits 'a record outside its table' 1 "its record at file offset $(hex "records + 0x7fffffff")" \
    check bad
cp app bad
poke bad "record + 4" ffffff7f
exits 'a name outside its table' 1 "$(hex "record + 4"): the function's name is outside" check bad

at() {
    echo $((record + $(field "function/$1" bit) / 8))
}
blamed 'the count of pcdata' "$(at pcdata_count)" ffffffff function/pcdata_count \
    '4294967295 offsets overrun'
blamed 'the offset of a pc table' "$(at pcline)" ffffff7f function/pcline 'offset 0x7fffffff of'
blamed 'the offset of bitmaps' "$(at funcdata/1)" ffffff7f function/funcdata/1 \
    'offset 0x7fffffff of the local bitmaps'
blamed 'an endless varint' "$map_index" ffffffffffff map_index 'a varint is longer'
blamed 'a range past the function' "map_index + 1" ff7f map_index/0/pc_delta 'the range ends at'
blamed 'empty ranges' "$map_index" 020002000200 map_index/1/pc_delta 'too many ranges' \
    "map_index + 3"
blamed 'the count of bitmaps' "$locals" ffffff7f locals/count '2147483647 × 1 byte overrun'
blamed 'bitmaps wider than the frame' "locals + 4" 40 locals/width '64 words do not fit'
blamed 'the count of objects' "$objects" ffffffffffffffff stack_objects/count '[0-9]+ × 16 bytes'
blamed 'an index past the bitmaps' "map_index + 2" 7e map_index/1/value_delta \
    'index 62 is past the local bitmaps'
exits 'check gives that its kind' 1 'main\.tare.*index-past-table' check bad
exits 'fields still shows the whole map' 2 '^ *[0-9]+ +8 +files/end' fields bad main.tare
exits 'and the other functions are sound' 0 'line 23 ' dump -f main.stack bad
finish
