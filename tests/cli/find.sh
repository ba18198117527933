#!/bin/bash
# smview find on synthetic programs: its two forms, its exit statuses and its limits.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/limits-fixtures.sh
. "$SOURCE_DIR/tests/cli/limits-fixtures.sh"

"$SMVIEW" build - -o shop >/dev/null <<'END'
{"arch": "x86_64", "symbols": [{"name": "e\u001b[31m", "address": "0x1304", "size": 1}], "functions": [
 {"name": "_CN4shop4Cart5totalHv", "address": "0x1004", "file": "my cart.cj", "frame_size": 72,
  "code": "55 e8fa000000 e8f5020000 909090 ffd0 c3", "safepoints": [
   {"offset": 6, "line": 9, "roots": [{"register": "rbx"}],
    "derived": [{"location": {"register": "r12"}, "base": {"register": "rbx"}}]},
   {"offset": 11, "line": 120, "roots": [{"base": "rbp", "offset": -16}, {"base": "rbp", "offset": -24}]},
   {"offset": 16}]},
 {"name": "_CN4shop3addHv", "address": "0x1104", "frame_size": 8, "code": "55 e8fafeffff c3",
  "safepoints": [{"offset": 6, "line": 3, "roots": [{"register": "rbx"}, {"register": "r12"}, {"register": "r13"}]}]}]}
END

same 'columns line up, and names are escaped' 'shop.Cart.total()  at 0x1004  my cart.cj
  +0x6   line 9    1 root   after shop.add()  roots rbx; derived r12 ← rbx
  +0xb   line 120  2 roots  after e\x1b[31m   roots [rbp-16] [rbp-24]
  +0x10  no line   0 roots  after -
shop.add()  at 0x1104
  +0x6   line 3    3 roots  after shop.Cart.total()  roots rbx r12 r13

4 safepoints in 2 functions' "$("$SMVIEW" find shop shop)"
same 'JSON has the keys of a function, and a row as dump has it' \
    "$("$SMVIEW" dump --json shop | jq -c '.functions[0] | {function: .name, demangled, address, member,
        callee: "shop.add()", safepoint: .safepoints[0]}')" \
    "$("$SMVIEW" find --json shop calls:add | jq -c '.results[]')"
holds 'an indirect call has no callee' '.results | map(.callee) == [null]' <("$SMVIEW" find --json shop no:roots)
same '--sort roots' '[3,2,1,0]' \
    "$("$SMVIEW" find --json --sort roots shop '' | jq -c '.results | map(.safepoint.roots | length)')"
exits '--sort takes nothing else' 2 "takes roots, not 'luck'" find --sort luck shop x

exits 'a comparison may be three arguments' 0 '^2 safepoints in 2 functions' find shop roots '>' 1
exits 'no match is status 1' 1 'no safepoint matches roots>3' find shop 'roots>3'
exits 'in JSON too' 1 '"results": \[\]' find --json shop 'roots>3'
exits 'a wrong term is status 2' 2 'did you mean roots>3' find shop 'root>3'
exits 'so is what a shell leaves of roots>3' 2 'in quotes' find shop roots
exits 'and no term' 2 'usage: smview find FILE TERM' find shop
exits 'and too much text' 2 'at most 1024 bytes' find shop "$(printf 'x%.0s' {1..2000})"
exits 'lost quotes are pointed out' 1 "write 'file:\"my cart.cx\"'" find shop 'file:my cart.cx'
exits 'kept ones hold' 0 '^3 safepoints' find shop 'file:"my cart.cj"'

table=$("$SMVIEW" dump --json shop | jq '.overview[0].tables[] | select(.name == "maps")')
start=$(jq .file_offset <<<"$table") size=$(jq .size <<<"$table")
tail -c +$((start + 1)) shop | head -c "$size" >bare
bare=(--raw --target x86_64 --stack-pointers=yes bare)
exits 'a bare map has rows' 0 'line 120  2 roots  after -' find "${bare[@]}" roots=2
exits 'but its calls are not known' 2 'without code' find "${bare[@]}" '!calls:x'

cp shop damaged
poke damaged "$start" ffffffffffffffffffffffff
exits 'damage is status 2' 2 '^smview: damaged: shop.Cart.total\(\): ' find damaged 'roots>0'
holds 'with the other hits, and a count' '.unread == 1 and (.results | length) == 1' \
    <("$SMVIEW" find --json damaged 'roots>0' 2>/dev/null)
exits 'unless the terms exclude that function' 0 '^1 safepoint' find damaged add
map 1 1 | crowd long-name 1 1 16383
exits 'a name that cannot be read is not "no match"' 2 'longer than the limit' find long-name xx

jq -n '{arch: "x86_64", functions: [range(3000) | {name: "f\(.)", frame_size: 8,
    code: "55 e8faffffff c3", safepoints: [{offset: 6, line: (. + 1)}]}]}' | "$SMVIEW" build - -o many >/dev/null
same 'one core and all give the same' "$(one_core "$SMVIEW" find many 'calls:/7$/')" \
    "$("$SMVIEW" find many 'calls:/7$/')"
same 'a closed pipe is no error' f0 "$(trap '' PIPE && { "$SMVIEW" find many f | head -c 2; } 2>&1)"
lines=1000000 map 1 1 | crowd shared 5000 1
exits 'functions that share a large map meet the limit' 2 'stopped after' find shared 'roots>99'

finish
