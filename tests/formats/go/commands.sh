#!/bin/bash
# Every command on a Go program, and its own panic pasted into lookup.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"

go_build app linux amd64
go_build stripped linux amd64 -ldflags='-s -w'
go_build arm linux arm64 -buildmode=pie
"$SMVIEW" dump --json app >app.json

# of FUNCTION FILTER: from app.json.
of() {
    jq -r --arg name "$1" ".functions[] | select(.name == \$name) | $2" app.json
}

# answers FILE [QUERY...]: "VERDICT FUNCTION LINE" for each result.
answers() {
    "$SMVIEW" lookup --json "$@" |
        jq -r '.results[] | "\(.verdict) \(.function | sub("\\[.*"; "")) \(.safepoint.line)"'
}

same 'stripping changes nothing' "$(jq -c '.functions[] | del(.address)' app.json)" \
    "$("$SMVIEW" dump --json stripped | jq -c '.functions[] | del(.address)')"
exits 'dump gives a row its bitmap, range and preemption state' 0 \
    'line 23 +roots( \[rsp\+[0-9]+\]){3}; bitmap 1; range 0x[0-9a-f]+-0x[0-9a-f]+; preemption safe$' \
    dump -f main.stack app
exits 'dump lists stack objects with their sizes' 0 \
    '^  stack objects \[sp\+[0-9]+\]:24 \[sp\+[0-9]+\]:24$' dump -f main.tare arm
same 'they stand on the function, and in no row' '2 false' \
    "$(of main.tare '"\(.stack_objects | length) \(any(.safepoints[]; has("stack_objects")))"')"
same 'lookup has them in its row' \
    "$("$SMVIEW" dump --json --variables -f main.tare app | jq -c '.functions[0].stack_objects')" \
    "$("$SMVIEW" lookup --json app main.tare | jq -c '.results[0].safepoint.stack_objects')"
exits 'and before the prologue, only the argument' 0 \
    'stack objects \[rsp\+8\]=\[rsp\+[0-9]+\]:24; .*sp_delta 0' lookup app main.tare
exits 'a generic function goes by its name in tracebacks' 0 '^main\.last\[\.\.\.\] ' \
    dump -f 'main.last[...]' app
exits 'an inlined line is followed by its file before any note' 0 \
    'line 4 [^;]*; in example.org/depot/scale.go; bitmap' dump -f '(*crate).ship' app
argument=$(($(of main.stack .frame_size) + 8))
exits 'before the prologue, a slot also has its name from the whole frame' 0 \
    "roots \\[rsp\\+8\\]=\\[rsp\\+$argument\\] .*sp_delta 0" dump -f main.stack app
same 'JSON counts from the stack pointer at the row' '{"base":"rsp","offset":8}' \
    "$(of main.stack '.safepoints[-1].roots[0] | tojson')"
for name in crate.ship main.crate.ship; do
    exits "$name is a method" 0 'main\.\(\*crate\)\.ship' lookup app "$name"
done
for name in main.last 'main.last[main.crate]' 'last[map[int]int]'; do
    exits "$name is generic" 0 'main\.last\[\.\.\.\]' lookup app "$name"
done
exits 'an inlined function is found by its lines' 1 'if it was inlined.*FILE:LINE' lookup app main.double

for file in app arm; do
    same "$file: the disassembler finds the same calls in every compiled function" '[]' \
        "$("$SMVIEW" dump --disassemble --json "$file" | jq -c '[.functions[] |
            select(.file // "" | endswith(".go")) | select([.safepoints[].offset] !=
            [.instructions[] | select(.call) | .offset + (.bytes | length / 2)]) | .name]' 2>&1)"
done
exits 'calls are named in a stripped file' 0 'call .*; main\.weigh$' \
    dump --disassemble -f main.stack stripped

"$SMVIEW" fields --json app main.tare >fields.json
same 'fields has the pieces of a map in order' \
    'function map_index arguments locals stack_objects sp_deltas unsafe_points lines files' \
    "$(jq -r '.fields[].path | sub("/.*"; "")' fields.json | uniq | xargs)"
said() {
    jq -r --arg path "$1" '.fields[] | select(.path == $path) | .text' fields.json | grep -F -- "$2"
}
roots=$(of main.tare '[.safepoints[0].roots[] | "[rsp+\(.offset)]"] | join(" ")')
offset=$(printf '0x%x' "$(of main.tare '.safepoints[0].offset')")
check 'an index is explained from its bits to its roots' \
    said map_index/1/value_delta "= 4 → zigzag +2; -1+2 = 1 → bitmaps 1: $roots"
check 'a range names its calls, and the minus one' \
    said map_index/1/pc_delta "return address +$offset, minus one"
check 'a bitmap is explained' said locals/1/pointers "bits 0, 2 set → $roots"
check "an object's mask gives the same pointers" said stack_objects/0/mask "pointers: $roots"

same 'a line finds its calls' $'safepoint main.tare 35\nsafepoint main.tare 35' \
    "$(answers app depot/main.go:35)"
same 'a line of inlined code finds the function that holds it' 'safepoint main.(*crate).ship 4' \
    "$(answers app scale.go:4)"
exits "and is not taken for a line of that function's file" 1 'no function has a safepoint' \
    lookup app depot/main.go:4

offset=$(of main.stack '.safepoints[0].offset')
pc=$(($(of main.stack .address) + offset))
top=$((0xc00004e750 + $(of main.stack .frame_size) + 8))
# with_registers FP PC
with_registers() {
    printf 'main.stack(0xc000012345)\n\t/src/main.go:23 +0x%x fp=0x%x sp=0xc00004e750 pc=0x%x\n' \
        "$offset" "$@" | answers app
}
same 'a frame with its registers' 'safepoint main.stack 23' "$(with_registers $top $pc)"
same 'a frame of another size is of another build' 'mismatch main.stack null' \
    "$(with_registers $((top + 8)) $pc)"
same 'so is a PC on another page, as this program cannot move' 'mismatch main.stack null' \
    "$(with_registers $top $((pc + 4096)))"
same "a goroutine's creator" 'not-live main.stack null' "$(printf \
    'created by main.stack in goroutine 1\n\t/elsewhere/moved.go:9 +0x%x\n' "$offset" | answers app)"
same 'an inlined frame alone' 'safepoint main.(*crate).ship 4' \
    "$(printf 'main.double(...)\n\texample.org/depot/scale.go:4\n' | answers app)"
same 'the runtime prints gopanic as panic' 'runtime.gopanic' "$(printf \
    'panic({0x1, 0x2})\n\t/elsewhere/moved.go:9 +0x%x\n' "$(of runtime.gopanic '.safepoints[0].offset')" |
    answers app | cut -d' ' -f2)"

go_build native "$(go env GOHOSTOS)" "$(go env GOHOSTARCH)" -ldflags='-s -w'
frames=$'safepoint main.verify 10\nsafepoint main.(*crate).ship 4\nsafepoint main.main 76'
GOTRACEBACK=single ./native 2>trace
same 'a real panic gives one row for each frame' "$frames" "$(answers native <trace)"
exits 'and lookup succeeds' 0 'main\.verify' lookup native <trace
GOTRACEBACK=system ./native 2>trace
same 'with the frames of the runtime, only the made-up return into goexit is no safepoint' \
    'between runtime.goexit null' "$(answers native <trace | grep -v -e ^safepoint -e ^not-live | sort -u)"

# Each frame of the trace, inlined or not, as tests/lib/positions prints it.
awk '/^\t/ && name !~ /^created by|goexit/ {
        held[depth++] = name "|" $1
        if ($2 == "") next
        for (i = 0; i < depth; i++) print name $2 "|" i "|" held[i]
        depth = 0
    }
    { name = $0; sub(/\([^()]*\)$/, "", name); sub(/^panic$/, "runtime.gopanic", name) }' trace >printed
"$BUILD_DIR/tests/lib/positions" native >positions
aside check 'the trace has an inlined frame' grep '|1|main.(\*crate).ship|' printed
aside none 'every level of a call has the position that the runtime prints' \
    "$(grep -vxFf positions printed)"

same 'stats counts every row, leaves no map out, and groups by package' \
    "$(jq '[.functions[].safepoints[]] | length' app.json) 0 runtime" "$("$SMVIEW" stats --json app |
        jq -r '"\(.safepoints) \(.functions.left_out) \(.packages[0].name)"')"
no_difference 'diff finds no change in a stripped copy' app stripped
sed -i.old 's/count += weigh(second)/count += weigh(second) + weigh(top)/' depot/main.go
go_build changed linux amd64
exits 'diff finds the function that changed' 1 'main\.stack' diff app changed
also none 'and no other' "$("$SMVIEW" diff app changed | grep -E 'main\.(tare|main)|runtime\.')"
sed -i.old 's/^\tlabel  \*string/&\n\tspare  int/' depot/main.go
go_build grown linux amd64
exits 'diff lists a stack object that grew' 1 '^  \+ stack object \[rsp\+[0-9]+\]:32$' diff app grown
same 'in JSON too' '[[24,24],[32,32]]' "$("$SMVIEW" diff --json app grown |
    jq -c '.functions[] | select(.name == "main.tare") | [.lost, .gained] | map(map(.location.size))')"
finish
