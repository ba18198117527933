#!/bin/bash
# Every command on LLVM's maps, and synthetic records for what llc does not write on request.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

compile x86_64-linux-gnu
ld.lld -z notext -shared gc.o patch.o explicit.o runtime.o -o all.so
start='4,8,0,0 4,8,0,0 4,8,0,0'

same "only the roles that a file has are listed" \
    'offset line roots derived stack_pointers deopt id
offset line roots derived stack_pointers locations live_outs id record' \
    "$(for name in gc patch; do query '.functions[0].safepoints[0] | keys_unsorted | join(" ")' $name.o; done)"
exits "a pooled constant keeps all its bits" 0 '"constant": 81985529216486895,' dump --json gc.o
exits "a frame without a fixed size" 0 'frame of dynamic size' dump -f dynamic patch.o
exits "a null base" 0 'roots #0; derived \[rsp\+0\] ← #0' dump -f nulls explicit.o
exits "code between the rows" 0 'call .*collect' dump --disassemble -f interior gc.o

exits "--records=stackmap" 0 '(line 31|no line) +locations #0 #0 #0' dump --records=stackmap -f empty gc.o
exits "--records=statepoint on a stackmap" 2 'cannot be read as a statepoint: it does not start' \
    dump --records=statepoint patch.o
exits "--records with another word" 2 'takes auto, statepoint or stackmap' dump --records=x gc.o
synthetic shapes.o '1 1 4,8,0,0 4,8,0,9 4,8,0,0' '2 2 4,8,0,0 4,8,0,0 4,8,0,1' "3 3 $start 1,8,3,0" \
    '4 4 4,8,0,2000 4,8,0,0 4,8,0,0' "5 5 $start 2,8,7,0 2,8,7,8"
same "what is no statepoint" '["stackmap","stackmap","stackmap","stackmap",null]' \
    "$(query '[.functions[0].safepoints[].record]' shapes.o)"
exits "two allocas are no pair" 0 'roots &\[rsp\+0\] &\[rsp\+8\]; id 5' dump shapes.o
exits "odd flags, when asked for" 2 'no roots; id 1; flags 9' dump --records=statepoint shapes.o

synthetic unsorted.o '1 30 1,8,3,0' '2 10 1,16,67,0' '3 30' '4 20'
same "rows are sorted, and stably" '[2,4,1,3]' "$(query '[.functions[0].safepoints[].id]' unsorted.o)"
exits "AVX-512 registers" 0 'locations xmm16' dump unsorted.o
exits "records in any order are sound" 0 '0 errors, 0 warnings' check unsorted.o
same "lookup gives every record at a PC" '[1,3]' \
    "$("$SMVIEW" lookup --json unsorted.o f+30 | jq -c '[.results[].safepoint.id]')"
for count in 3 50; do
    slots=$(for ((i = 0; i < 2 * count; i++)); do echo "3,8,7,$((i * 7 % count * 8))"{,}; done | xargs)
    synthetic repeated.o "1 1 $start $slots"
    same "$count roots, each named twice" "$(jq -cn "[range($count) | . * 7 % $count * 8]")" \
        "$(query '[.functions[0].safepoints[0].roots[].offset]' repeated.o)"
done
synthetic pairs.o "1 1 $start 3,16,7,0 3,16,7,16 5,8,0,0 1,8,3,0"
same "vectors pair lane by lane, and a base can be pooled" \
    '+0x1 no line roots [rsp+0] [rsp+8] undef; derived [rsp+16] ← [rsp+0], [rsp+24] ← [rsp+8], rbx ← undef; id 1' \
    "$(rows pairs.o)"

address=$(query '.functions[1].address' all.so)
offset=$(query '.functions[1].safepoints[0].offset' all.so)
exits "lookup by address" 0 'deopt #-5' lookup all.so "$(printf 0x%x $((address + offset)))"
exits "lookup between rows" 1 'not a safepoint' lookup all.so "deopt+$((offset - 1))"
if reads_dwarf; then
    printf 'first\nthe inlined line\n' >field.src
    exits "the source of an inlined row" 0 '2 \| the inlined line' dump --source . -f interior gc.o
    exits "lookup by line" 0 'deopt #-5' lookup all.so gc.src:21
    exits "lookup of an inlined line" 0 'line 2 .*in field.src' lookup all.so field.src:2
    exits "an inlined line is not the function's own" 1 'no function has a safepoint' lookup all.so gc.src:2
else
    exits "without libdw, rows have no line" 0 '\+0x[0-9a-f]+ +no line' dump -f deopt all.so
fi

for name in $(query '.functions[].name' all.so); do
    # shellcheck disable=SC2016
    holds "the fields of $name cover each bit once, in words" '.fields
        | all(.text | test(": bits .* → .")) and (map(.path) | length == (unique | length))
          and reduce .[] as $f (0; if . == $f.bit then . + $f.width else -1 end) % 64 == 0' \
        <("$SMVIEW" fields --json all.so "$name")
done
exits "a field is explained by its numbers" 0 \
    'locations/4/offset.*constant 0 of the 1 in the pool → #81985529216486895' fields --json all.so deopt

stats=$("$SMVIEW" stats --json all.so)
size=$(query '.overview[0].tables[0].size' all.so)
same "stats: the parts add up to the section" "[$size,$((size * 8)),0,11]" \
    "$(jq -c '[.table_bytes, ([.parts[].bits] | add), (.parts[] | select(.name == "not_maps").bits), .safepoints]' <<<"$stats")"
same "stats: three headers count once each, without their padding" $((3 * 13 * 8)) \
    "$(jq '.parts[] | select(.name == "header").bits' <<<"$stats")"
sed 's/i64 3, i32 0, i64\* %buffer/&, i64 -4294967296/' patch.ll | llc -filetype=obj -o pooled.o
same "stats: a constant that two functions share" '[1,2,1,0,64]' \
    "$("$SMVIEW" stats --json pooled.o | jq -c '.sharing[] | [.entries, .references, .shared, .unused, .saved_bits]')"
exits "stats: a constant that none uses" 0 'not maps +64 ' stats unsorted.o

llvm-ar rc all.a gc.o patch.o explicit.o
no_difference "diff: linking changes nothing" --offsets all.a all.so
# changed NAME PATTERN OLD NEW: two synthetic records differ so.
changed() {
    synthetic old.o "$3"
    synthetic new.o "$4"
    exits "diff: $1" 1 "$2" diff old.o new.o
}
changed "a constant" 'lost location #-16843010; gained location #4278124286' '1 1 4,8,0,0xfefefefe' '1 1 5,8,0,0'
exits "diff: a constant, in JSON" 1 '"gained": .*"constant": 4278124286' diff --json old.o new.o
changed "a size" 'lost location rbx:8; gained location rbx:4' '1 1 1,8,3,0' '1 1 1,4,3,0'
changed "the order of values" 'lost location rbx:8, rsi:8; gained' '1 1 1,8,3,0 1,8,4,0' '1 1 1,8,4,0 1,8,3,0'
changed "an id" ': \(id 1\) → \(id 2\)' "1 1 $start" "2 1 $start"
exits "diff: an id, in JSON" 1 '"differs": \["notes"\]' diff --json old.o new.o
synthetic old.o "1 1 $start 1,8,3,0 1,8,3,0 1,8,12,0 1,8,12,0"
synthetic new.o "1 2 $start 1,8,12,0 1,8,12,0 1,8,3,0 1,8,3,0"
no_difference "diff: the order of roots does not count" old.o new.o

synthetic misaligned.o "1 1 $start 3,8,7,4 3,8,7,4" "2 2 $start 3,4,7,4 3,4,7,4" '3 3 3,8,7,4' '4 65'
same "check: only a full-size reference must be aligned" 'misaligned-slot pc-past-end' \
    "$("$SMVIEW" check misaligned.o | sed -n 's/.*\[\(.*\)\]$/\1/p' | xargs)"

"$SMVIEW" dump --json gc.o >spec.json
exits "build refuses LLVM's maps" 2 'writes only cangjie maps, not "llvm"' build spec.json -o built

finish
