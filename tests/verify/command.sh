#!/bin/bash
# `verify`: its text, its JSON and its exit status, also where it can analyse little or nothing.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/verify/fixtures.sh
. "$SOURCE_DIR/tests/verify/fixtures.sh"

twins x86_64
mv sound-x86_64 sound
mv faulty-x86_64 faulty
cp "$BUILD_DIR/data/meter-arm.elf" arm

# Without the engine's own words.
same 'a finding is followed by its evidence' "$(
    cat <<'END'
faulty: error: twins.slot() at 0x4a024: +0x1c: [rbp-32] … [missing-root]
    +0xe    call    CJ_MCC_NewObject             ; …
    +0x13   mov     qword ptr [rbp - 0x20], rax  ; …
    +0x17   call    twins.work()                 ; …
    +0x1c   mov     rax, qword ptr [rbp - 0x20]  ; …
    +0x20   mov     rax, qword ptr [rax + 8]     ; …
faulty: 1 error, 0 warnings in 1 function, 2 safepoints; 0 functions skipped, 0 safepoints not judged
END
)" "$("$SMVIEW" verify -f twins.slot faulty | sed -E '1s/(: \[rbp-32\]) .+ \[/\1 … [/; s/  ; .+/  ; …/')"

"$SMVIEW" verify --json -f twins.slot faulty sound absent >three.json 2>/dev/null
same 'each file has its status' '2: [1,0,2]' "$?: $(jq -c '.files | map(.status)' three.json)"
holds 'and its counts' '.files[0] | del(.findings) == {file: "faulty", status: 1, functions: 1, analysed: 1,
    safepoints: 2, unjudged: 0, errors: 1, warnings: 0, skipped: []}' three.json
holds 'a finding has its place' '.files[0].findings[0] | del(.message, .evidence) == {severity: "error",
    kind: "missing-root", function: "_CN5twins4slotHv", address: "0x4a024", member: null, row: 1,
    offset: 28, location: {base: "rbp", offset: -32}}' three.json
holds 'and its evidence a safepoint at the return address' \
    '.files[0].findings[0].evidence | any(.offset == 28 and .instruction == 23)' three.json
exits 'an unknown function is a sound no' 1 "^smview: sound: .*absent" verify -f absent sound
same 'one core prints the same' "$("$SMVIEW" verify faulty)" "$(one_core "$SMVIEW" verify faulty)"

exits '32-bit Arm is no pass' 2 '^smview: arm: no function could be analysed: .*Arm' verify arm
also none 'and has no summary that looks like one' "$("$SMVIEW" verify arm 2>/dev/null)"
unhex "$(jq -r 'map(select(.arch == "x86_64" and .container == "elf" and .stack_pointer_columns))[0].bytes' \
    "$SOURCE_DIR/tests/formats/cangjie/vectors.json")" >bare
exits 'nor is a bare map' 2 '^smview: bare: no function could be analysed: .*code' \
    verify --raw --target x86_64-linux-gnu --stack-pointers=yes bare
unmapped=$(jq -r '.functions[] | select(.frame_size == null).name' "$SOURCE_DIR/data/shop-x86_64.json")
exits 'nor a function without a map' 2 'nothing to verify: .* has no map' \
    verify -f "$unmapped" "$BUILD_DIR/data/shop-x86_64.elf"

# with_code OUTPUT COUNT CODE: a sound function, and that many more with this jq expression as
# their code after the prologue.
with_code() {
    jq -n "{arch: \"x86_64\", functions: [
        {name: \"sound\", frame_size: 8, code: \"55 4889e5 5d c3\"},
        (range($2) | {name: \"odd\(.)\\u001b\", frame_size: 8, code: (\"55 4889e5\" + $3)})]}" |
        "$SMVIEW" build - -o "$1"
}

with_code few 2 '"0f04"'
exits 'a function that cannot be analysed is named, with the reason' 0 \
    '^few: skipped: odd1\\x1b at 0x[0-9a-f]+: .*\+0x4' verify few
also exits 'and counted' 0 ' in 1 function, 0 safepoints; 2 functions skipped' verify few
with_code many 40 '"90" * (. + 1) + "0f04"'
exits 'many share a line, though their offsets differ' 0 '^many: skipped: 40 functions, such as odd0' verify many
holds 'JSON lists them all' '.files[0] | .functions == 41 and .analysed == 1 and (.skipped | length == 40)
    and (.skipped[0] | keys == ["address", "function", "member", "reason"])' <("$SMVIEW" verify --json many)

jq '.functions[0].safepoints = [{offset: 11, line: 1}]' <<'END' | "$SMVIEW" build - -o dead
{"arch": "x86_64", "functions": [{"name": "f", "frame_size": 8, "code": "55 4889e5 5d c3 e8f5ffffff c3"}]}
END
exits 'a row that no path reaches is counted' 0 '; 0 functions skipped, 1 safepoint not judged$' verify dead

# Each turn of the loop moves a value by one slot, so that following it takes a turn for each.
cat >hostile.s <<'END'
//: target x86_64-linux-gnu origin 0x4a000 columns 6
        .intel_syntax noprefix
//: function hostile frame 4008
        push    rbp
        mov     rbp, rsp
        sub     rsp, 4000
        .set    at, 0
top:    .rept   499
        mov     rax, [rsp + at + 8]
        mov     [rsp + at], rax
        jz      top
        .set    at, at + 8
        .endr
        mov     [rsp + at], rdi
        jnz     top
        leave
        ret
//: end
//: symbol other
        ret
//: end
END
assemble hostile.s hostile
exits 'hostile code meets the limit on work' 2 'no function could be analysed: .*limit of work' verify hostile

finish
