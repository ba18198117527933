#!/bin/bash
# `verify --maps`: how a spec is matched with a file, and what is refused.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/verify/fixtures.sh
. "$SOURCE_DIR/tests/verify/fixtures.sh"
# shellcheck source=tests/verify/programs.sh
. "$SOURCE_DIR/tests/verify/programs.sh"

twins x86_64
mv sound-x86_64 sound
mv faulty-x86_64 faulty
"$SMVIEW" dump --json sound >sound.json
"$SMVIEW" dump --json -f twins.slot sound >slot.json

same 'an untouched dump changes nothing, whatever its options' "$("$SMVIEW" verify --json faulty)" \
    "$("$SMVIEW" dump --json --disassemble --variables --source . faulty 2>/dev/null |
        "$SMVIEW" verify --json --maps - faulty)"
exits 'a mended map passes' 0 ': 0 errors' verify --maps slot.json -f twins.slot faulty
exits 'and the other functions keep theirs' 1 ': 9 errors' verify --maps slot.json faulty

missing=$'missing-root 28 [rbp-32]\nstatus 1'
same 'a dropped root is found' "$missing" "$(edited sound twins.slot '.safepoints[1].roots = []')"
same 'so is one whose list is gone' "$missing" "$(edited sound twins.slot 'del(.safepoints[1].roots)')"
same 'or whose row is' "$missing" "$(edited sound twins.slot 'del(.safepoints[1])')"
same 'rows may come in any order' "$missing" \
    "$(edited sound twins.slot '.safepoints[1].roots = [] | .safepoints |= reverse')"
same 'a name will do for an address' "$missing" \
    "$(edited sound twins.slot '{name, safepoints} | .safepoints[1].roots = []')"
same 'and an address counts for more than a name' "$missing" \
    "$(edited sound twins.slot '.name = "other" | .safepoints[1].roots = []')"
same 'what a function leaves out stays' $'frame-mismatch null frame\nstatus 1' \
    "$(edited sound twins.slot '{address, frame_size: 48}')"

{ printf '\xef\xbb\xbf' && jq -S '.functions[0].safepoints[1].roots = []' slot.json | sed 's/$/\r/'; } >saved.json
same 'a byte order mark, CRLF and sorted keys make no difference' "$missing" "$(findings --maps saved.json sound)"

# refuses FILTER MESSAGE
refuses() {
    jq "$1" slot.json >bad.json
    exits "$1 is refused" 2 "^smview: bad.json: $2" verify --maps bad.json sound
}
function='functions\[0\]'
row=$function'\.safepoints\[1\]'
refuses '.arch = "aarch64"' 'arch: the file is for x86_64, not "aarch64"'
refuses '.schema = 2' 'schema: only schema 1'
refuses 'del(.functions)' 'functions: is missing'
refuses '.functions[0]' 'format: unknown key; a spec has arch, functions'
refuses '.functions += .functions' 'functions\[1\]\.address: the function is repeated'
refuses '.functions[0].address = "0x4a000"' "$function.address: no function of the file starts at 0x4a000"
refuses '.functions[0] |= {name: "absent"}' "$function.name: the file has no function \"absent\""
refuses '.functions[0].size += 1' "$function.size: .* is the spec of another build"
refuses '.functions[0].format = "go"' "$function.format: the function's map is cangjie"
refuses '.functions[0].framesize = 8' "$function.framesize: unknown key"
refuses '.functions[0].safepoints[1].rots = []' "$row.rots: unknown key; a safepoint has .*roots"
refuses '.functions[0].safepoints[1].sp_delta = 8' "$row.sp_delta: unknown key"
refuses '.functions[0].safepoints[1].offset = 999' "$row.offset: 999 is past the function's"
refuses '.functions[0].safepoints |= [.[0], .[0]]' "$row.offset: [0-9]+ is repeated"
refuses '.functions[0].safepoints[1].roots = [{register: "x19"}]' "$row.roots\[0\].register: x86-64 has no register"
refuses '.functions[0].safepoints[1].roots[0].ofset = 8' "$row.roots\[0\].ofset: unknown key"
refuses '.functions[0].safepoints[1].deopt = [{constant: 1}]' "$row.deopt: this file's Cangjie maps cannot"
head -c 100 slot.json >short.json
exits 'broken JSON has its line' 2 '^smview: short.json: line [0-9]+, column' verify --maps short.json sound
exits 'a missing spec is named' 2 '^smview: absent.json: No such file' verify --maps absent.json sound
exits 'a spec is for one file' 2 'maps of one file, but 2 files' verify --maps slot.json sound faulty
exits 'standard input serves only one' 2 'cannot both come from standard input' verify --maps - -
jq '.functions |= map(select(.frame_size == null) | .frame_size = 8)' "$SOURCE_DIR/data/shop-x86_64.json" >new.json
exits 'a function without a map cannot be given one' 2 "$function.frame_size: the function has no map" \
    verify --maps new.json "$BUILD_DIR/data/shop-x86_64.elf"

# An archive has no addresses, and here the same function three times, once under a name that JSON
# cannot spell.
only='get' llvm_program x86_64 O0
cp llvm-x86_64-O0.o one.o
cp one.o two.o
llvm-objcopy --redefine-sym $'get=g\xffet' one.o odd.o
llvm-ar rc members.a one.o two.o odd.o
llvm-ar qc repeats.a one.o one.o
# blamed ARCHIVE FILTER: the number of errors and the members that have them.
blamed() {
    "$SMVIEW" dump --json "$1" | jq "$2" | "$SMVIEW" verify --json --maps - "$1" |
        jq -c '.files[0] | [.errors, (.findings | map(.member) | unique)]'
}
same 'in an archive, the member tells functions apart' '[1,["two.o"]]' \
    "$(blamed members.a '.functions |= [.[1] | .frame_size += 8]')"
same 'a name that is not UTF-8 is found' '[1,["odd.o"]]' \
    "$(blamed members.a '.functions[2].frame_size += 8')"
same 'where nothing else does, their order does' '[1,["one.o"]]' \
    "$(blamed repeats.a '.functions[1].frame_size += 8')"
"$SMVIEW" dump --json -f '#1' repeats.a >second.json
exits 'so one of them alone is refused' 2 "$function: it fits several functions" verify --maps second.json repeats.a

finish
