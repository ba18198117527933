# shellcheck shell=bash
# Damaged and hostile DWARF, all of it synthetic, costs the names and nothing else.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/variables/names.sh
. "$SOURCE_DIR/tests/variables/names.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"
# shellcheck source=tests/variables/synthetic.sh
. "$SOURCE_DIR/tests/variables/synthetic.sh"

linked plain x86_64-linux-gnu 1.x
sound='fixed held, pointer, 0, rbx_'

# costs NAME PATTERN: in the file `app`.
costs() {
    exits "$1: lookup warns" 0 "warning: variables are not named: .*$2" lookup app total+0x2a
    "$SMVIEW" dump --json --variables app >dump.json 2>/dev/null || : >dump.json
    same "$1: dump has the same rows and a message" "$(query '.functions[0].safepoints' plain)" \
        "$(jq --arg said "$2" '.functions[0] | select(.no_variables | test($said)).safepoints' dump.json)"
}

described app "function; $sound; .byte 99; end_"
costs 'an unknown entry' 'damaged at .debug_info.0x[0-9a-f]+: an entry'
exits 'a query that finds nothing keeps its status' 1 'warning: variables' lookup app total+0x30
holds 'the JSON of lookup has the warning' '.warnings[0] | test("not named")' \
    <("$SMVIEW" lookup --json app total 2>/dev/null)
same 'dump warns once' 1 "$("$SMVIEW" dump --variables app 2>&1 | grep -c warning:)"
also none 'and only if it is asked for variables' "$("$SMVIEW" dump app 2>&1 >/dev/null)"

described app "function; $sound; listed v, pointer, l; end_" 'l: .quad 0, 128; .short 999'
costs 'a list that is cut short' 'a location cannot be read'
described app "function; $sound; fixed v, unit + 9999, 0, fbreg, at40; end_"
costs 'a type outside the unit' 'a type cannot be read'
described app "ring: made 12, ring; function; $sound; fixed v, ring, 0, fbreg, at40; end_"
costs 'a type that is itself' 'a type cannot be read'
described app "ring: made 11, ring; function; $sound; fixed v, ring, 0, fbreg, at40; end_"
costs 'a pointer to itself' 'a type cannot be read'
described app "ring: record 7, Ring, 16; member again, ring, 0; end_
    function; $sound; fixed v, ring, 0, fbreg, at40; end_"
costs 'a record inside itself' 'a type cannot be read'
described app "function; $sound; .byte 15; end_"
costs 'an entry of very many attributes' 'an entry cannot be read'
described app "function; $sound; .rept 2000; block 0, 128; .endr; .fill 2001"
costs 'deep nesting' 'nests deeper than the limit'
described app "function; $sound; .rept 400; listed v, pointer, l; .endr; end_" \
    'l: .quad 0, 128; .short 30000; .fill 30000, 1, 0x96; last_place'
costs 'one long list for many variables' 'more than the limit'

# section_at NAME: its offset in `app`.
section_at() {
    echo "0x$(llvm-readelf -SW app | sed 's/^.*\] //' | awk -v name="$1" '$1 == name { print $4 }')"
}

described app "function; $sound; end_"
poke app "$(section_at .debug_info) + 4" 6300
costs 'an unknown version' 'DWARF'
link=--compress-debug-sections=zlib described app "function; .rept 99; $sound; .endr; end_"
poke app "$(section_at .debug_info) + 30" ffffffff
costs 'a section that does not unpack' 'does not unpack'

finish
