#!/bin/bash
# dump --disassemble on what a real assembler and linkers make of synthetic programs.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"

# assemble FILE TRIPLE LAYOUT INSTRUCTION...: they follow the first function's prologue.
assemble() {
    program "$2" "$3" | BODY=$(printf '%s\n' "${@:4}") awk '/^\.org/ && !done++ { print ENVIRON["BODY"] } 1' |
        llvm-mc -triple "$2" -filetype obj -o "$1"
}

# calls NAME FILE TARGETS
calls() {
    same "$1" "$3" "$(query '[.functions[0].instructions[] | select(.call) | .target // "?"] | join(", ")' \
        --disassemble "$2")"
}

cart=_CN4shop4Cart5totalHv
for machine in "x86_64-linux-gnu call" "aarch64-linux-gnu bl" "armv7-linux-gnueabi bl"; do
    read -r triple call <<<"$machine"
    assemble elf.o "$triple" named "$call $cart" "$call puts"
    calls "$triple: relocations" elf.o "shop.Cart.total(), puts"
    assemble elf.o "$triple" named "$call $cart" "$call puts" "$call last"
    ld.lld -shared -Bsymbolic -o elf.so elf.o
    calls "$triple: PLT entries and own functions" elf.so "shop.Cart.total(), puts, shop.main()"
done

assemble far.o aarch64-linux-gnu named "adrp x9, :got:poll" "ldr x9, [x9, :got_lo12:poll]" "blr x9" "blr x8"
calls "a call through the GOT, in an object" far.o "poll, ?"
ld.lld -shared -Bsymbolic -o far.so far.o
calls "a call through the GOT" far.so "poll, ?"

thumb=1 assemble thumb.o armv7-linux-gnueabi named "it eq" "moveq r0, r4" "mov r1, r4" "bl puts"
same "Thumb, with a condition" "push it moveq mov bl" \
    "$(query '[.functions[0].instructions[:5][].mnemonic] | join(" ")' --disassemble thumb.o)"
calls "Thumb: relocations" thumb.o puts

for machine in "x86_64 call" "arm64 bl"; do
    read -r arch call <<<"$machine"
    assemble mac.o "$arch-apple-macos" named "$call _$cart"
    ld64.lld -arch "$arch" -platform_version macos 11 11 -dylib -undefined dynamic_lookup -o mac mac.o
    exits "Mach-O $arch: stubs" 0 "$call .*; shop\.Cart\.total\(\)$" dump --disassemble mac
done

windows=x86_64-pc-windows-gnu
printf '%s\n' "LIBRARY runtime.dll" EXPORTS poll grow >runtime.def
llvm-dlltool -m i386:x86-64 -d runtime.def -l runtime.lib
assemble pe.o $windows short-names "call poll" "call *__imp_grow(%rip)"
calls "COFF: relocations" pe.o "poll, __imp_grow"
lld-link /entry:start /subsystem:console /out:pe.exe pe.o runtime.lib
calls "PE: import thunks and slots" pe.exe "poll, grow"

# slot NAME FILE LOCATION: what the store touches.
slot() {
    same "$1" "$3" "$(query '.functions[0].instructions[] | select(.mnemonic == "mov").locations[0]
        | "\(.base)\(.offset)"' --disassemble "$2")"
}
assemble new.o $windows short-names "mov %rcx, 32(%rbp)"
slot "Windows: the frame size locates rbp" new.o fa-40
exits "and is not given as the size of the frame" 0 '^  rbp = fa-72;' dump new.o
# shellcheck disable=SC2016 # an assembler's dollar
assemble old.o $windows named-0.x "push %r12" 'sub $256, %rsp' "lea 128(%rsp), %rbp" "mov %rcx, 8(%rbp)"
slot "Windows, 0.x: the prologue locates rbp" old.o fa-128

echo '{"arch": "x86_64", "functions": [{"name": "f", "address": "0x1004", "frame_size": 8,
    "code": "55 e81a000000 06 90 90 90 ffd0", "safepoints": [{"offset": 6}, {"offset": 12}]}],
    "symbols": [{"name": "e\u001b[31m", "address": "0x1024", "size": 1}]}' | "$SMVIEW" build - -o plain >/dev/null
same "rows follow their instructions, and names are escaped" '+0x0 0 push rbp
+0x1 1 call 0x1024 ; e\x1b[31m
+0x6 no line holds nothing
+0x6 6 .byte 0x06
+0x7 7 nop
+0x8 8 nop
+0x9 9 nop
+0xa 10 call rax
+0xc no line holds nothing' "$("$SMVIEW" dump --disassemble plain | grep '^ *+' | tr -s ' ' | cut -c2-)"
"$SMVIEW" dump --json --disassemble plain >plain.json
exits "build takes a dump with instructions" 0 '"functions": 1' build --json plain.json -o again
unhex 000004 >map
exits "a bare map has no code" 0 'no code: a bare map' \
    dump --disassemble --raw --target x86_64 --stack-pointers=yes map

finish
